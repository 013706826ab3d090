package dev.snowtag.tagging.app;

import dev.snowtag.tagging.caller.CallerFinder;
import dev.snowtag.tagging.config.Environment;
import dev.snowtag.tagging.origin.Archive;
import dev.snowtag.tagging.origin.Launchers;
import dev.snowtag.tagging.origin.Started;
import java.io.File;
import java.io.IOException;
import java.util.jar.Attributes;
import org.jspecify.annotations.Nullable;

/** Finds the application that this JVM was started for, behind any launcher. */
final class Launch {
  private final Environment environment;
  private final CallerFinder code;

  private final Started started;

  Launch(Environment environment, CallerFinder code) {
    this.environment = environment;
    this.code = code;
    started = new Started(environment);
  }

  /** The name that needs no file to be read. */
  String plainName() {
    String name = started.name;
    return started.isJar
        ? Builds.withoutVersion(
            name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1))
        : name;
  }

  Application application() throws IOException {
    if (environment.property("surefire.test.class.path") != null) {
      return behind("org.apache.maven.surefire");
    }
    boolean isJar = started.isJar;
    File location = started.location();
    if (location == null) {
      return isOwnCode(started.name)
          ? new Application(plainName(), null, null)
          : behind(started.name);
    }
    try (Archive archive = new Archive(location)) {
      Attributes manifest = archive.manifest();
      String main = isJar ? manifest.getValue(Attributes.Name.MAIN_CLASS) : started.name;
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
      boolean isOwn =
          isJar ? !Launchers.isBuildTool(main) && !Launchers.isServer(main) : isOwnCode(main);
      return isOwn ? Builds.read(archive, plainName(), main) : behind(main);
    }
  }

  /** What a launcher has launched: a project, or the code on the main thread, or else a tool. */
  private Application behind(String launcher) throws IOException {
    if (Launchers.isBuildTool(launcher)) {
      String folder = environment.property("basedir");
      folder = folder != null ? folder : environment.property("user.dir");
      return new Application(Projects.name(new File(folder != null ? folder : "")), null, null);
    }
    Thread thread = Launchers.isServer(launcher) ? null : mainThread();
    StackTraceElement[] stack = thread == null ? new StackTraceElement[0] : thread.getStackTrace();
    for (int i = stack.length - 1; thread != null && i >= 0; i--) {
      String type = stack[i].getClassName();
      String name = code.sourceOf(stack[i]);
      // Clojure starts every script in the namespace user.
      if (name != null && !name.equals("user")) {
        File location = Archive.of(type, thread.getContextClassLoader());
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

  /** The option {@code include} may claim a launcher's package for the job. */
  private boolean isOwnCode(String mainClass) {
    return !Launchers.isBuildTool(mainClass)
        && (!Launchers.isLauncher(mainClass) || code.isIncluded(mainClass));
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
