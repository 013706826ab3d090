package dev.snowtag.tagging.origin;

/** Where Maven, Gradle, sbt and IDEs put a project's classes. A folder's path ends in a slash. */
final class BuildFolders {
  private BuildFolders() {}

  static boolean isOutput(String path) {
    return path.endsWith("/")
        && ((path.contains("/target/") && path.endsWith("classes/"))
            || path.contains("/build/classes/")
            || path.contains("/out/production/")
            || path.endsWith("/bin/main/")
            || isOfTests(path));
  }

  static boolean isOfTests(String path) {
    if (!path.endsWith("/")) {
      return path.endsWith("-tests.jar") || path.endsWith("-test-fixtures.jar");
    }
    int slash = path.lastIndexOf('/', path.length() - 2);
    String name = path.substring(slash + 1);
    // Gradle names the folder after its source set: test, testFixtures, integrationTest.
    boolean isSourceSet = name.startsWith("test") || name.contains("Test");
    return name.equals("test-classes/")
        || name.equals("it-classes/")
        || (isSourceSet
            && (path.contains("/build/classes/") || path.startsWith("/bin/", slash - 4)))
        || path.startsWith("/out/test/", slash - "/out/test".length());
  }
}
