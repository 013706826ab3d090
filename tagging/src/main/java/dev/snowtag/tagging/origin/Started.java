package dev.snowtag.tagging.origin;

import dev.snowtag.tagging.config.Environment;
import java.io.File;
import org.jspecify.annotations.Nullable;

/** What the JVM's command line started. */
public final class Started {
  public final boolean isJar;

  /** The path of the jar, or else the main class. */
  public final String name;

  public Started(Environment environment) {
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
    name = isJar ? main : main.substring(main.lastIndexOf('/') + 1);
  }

  /** The jar, or the jar or folder of the main class; null if that is not on disk. */
  public @Nullable File location() {
    return isJar ? new File(name) : Archive.of(name, ClassLoader.getSystemClassLoader());
  }
}
