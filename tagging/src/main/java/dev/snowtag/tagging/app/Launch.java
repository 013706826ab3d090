package dev.snowtag.tagging.app;

import dev.snowtag.tagging.caller.CallerFinder;
import dev.snowtag.tagging.config.Environment;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.jar.Attributes;
import org.jspecify.annotations.Nullable;

/** Finds the application that this JVM was started for, behind any launcher. */
final class Launch {
  /** These run a project's code, from its folder. */
  private static final String[] BUILD_TOOLS = {
    "org.apache.maven.",
    "org.codehaus.plexus.",
    "org.gradle.",
    "worker.org.gradle.",
    "org.junit.",
    "org.testng.",
    "com.intellij.rt.",
  };

  private final Environment environment;
  private final CallerFinder code;

  private final boolean isJar;

  /** The jar that was started, or else the main class. */
  private final String started;

  Launch(Environment environment, CallerFinder code) {
    this.environment = environment;
    this.code = code;
    // The command goes on with the job's arguments, which may be secret.
    String command = environment.property("sun.java.command");
    command = command == null ? " " : command + " ";
    String classPath = environment.property("java.class.path");
    String main = command.substring(0, command.indexOf(' '));
    // With -jar the class path is the jar, whose path may have spaces.
    if (classPath != null && command.startsWith(classPath + " ")) {
      main = classPath;
    }
    isJar = main.equals(classPath) || main.endsWith(".jar") || main.endsWith(".war");
    started = isJar ? main : main.substring(main.lastIndexOf('/') + 1);
  }

  /** The name that needs no file to be read. */
  String plainName() {
    return isJar
        ? Builds.withoutVersion(
            started.substring(Math.max(started.lastIndexOf('/'), started.lastIndexOf('\\')) + 1))
        : started;
  }

  Application application() throws IOException {
    if (environment.property("surefire.test.class.path") != null) {
      return behind("org.apache.maven.surefire");
    }
    File location = isJar ? new File(started) : locate(started, ClassLoader.getSystemClassLoader());
    if (location == null) {
      return isOwnCode(started) ? new Application(plainName(), null, null) : behind(started);
    }
    try (Archive archive = new Archive(location)) {
      Attributes manifest = archive.manifest();
      String main = isJar ? manifest.getValue(Attributes.Name.MAIN_CLASS) : started;
      String bootMain = manifest.getValue("Start-Class");
      String title = manifest.getValue(Attributes.Name.IMPLEMENTATION_TITLE);
      if (main == null) {
        return Builds.read(archive, plainName(), "");
      } else if (bootMain != null) {
        return Builds.read(archive, isJar ? plainName() : bootMain, bootMain);
      } else if (isJar && title != null && location.getName().equals("quarkus-run.jar")) {
        return Builds.read(archive, title, main);
      }
      // An application's own jar may start with a library's class.
      boolean isOwn = isJar ? !isBuildTool(main) && !isServer(main) : isOwnCode(main);
      return isOwn ? Builds.read(archive, plainName(), main) : behind(main);
    }
  }

  /** What a launcher has launched: a project, or the code on the main thread, or else a tool. */
  private Application behind(String launcher) throws IOException {
    if (isBuildTool(launcher)) {
      String folder = environment.property("basedir");
      folder = folder != null ? folder : environment.property("user.dir");
      return new Application(Projects.name(new File(folder != null ? folder : "")), null, null);
    }
    Thread thread = isServer(launcher) ? null : mainThread();
    StackTraceElement[] stack = thread == null ? new StackTraceElement[0] : thread.getStackTrace();
    for (int i = stack.length - 1; thread != null && i >= 0; i--) {
      String type = stack[i].getClassName();
      String name = code.sourceOf(stack[i]);
      // Clojure starts every script in the namespace user.
      if (name != null && !name.equals("user")) {
        File location = locate(type, thread.getContextClassLoader());
        if (location == null) {
          return new Application(name, null, null);
        }
        try (Archive archive = new Archive(location)) {
          return Builds.read(archive, name, type);
        }
      }
    }
    String tool =
        launcher.replaceFirst("^(?:(?:com|org|net|io)\\.(?:apache\\.|eclipse\\.)?)?(\\w+).*", "$1");
    return new Application(tool.equals("catalina") ? "tomcat" : tool, null, null);
  }

  private boolean isOwnCode(String mainClass) {
    return !isBuildTool(mainClass)
        && (code.isApplication(mainClass) || mainClass.startsWith("dev.snowtag."));
  }

  private static boolean isBuildTool(String mainClass) {
    for (String prefix : BUILD_TOOLS) {
      if (mainClass.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  /** Its main thread starts several applications, so none of them names the JVM. */
  private static boolean isServer(String mainClass) {
    return Arrays.asList(
            "org.apache.catalina.startup.Bootstrap",
            "org.eclipse.jetty.start.Main",
            "org.jboss.modules.Main")
        .contains(mainClass);
  }

  private static @Nullable File locate(String className, @Nullable ClassLoader loader) {
    String file = className.replace('.', '/') + ".class";
    return loader == null ? null : Archive.around(loader.getResource(file), file);
  }

  private static @Nullable Thread mainThread() {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().equals("main")) {
        return thread;
      }
    }
    return null;
  }
}
