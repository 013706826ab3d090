package dev.snowtag.tagging.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names the project in a folder as its build file does: a checkout's folder may have any name. */
final class Projects {
  private static final String GRADLE_NAME =
      "(?m)^\\s*rootProject\\.name\\s*=\\s*[\"']([^\"'$]+)[\"']";

  /** Each file, and what finds the name in it. */
  private static final String[][] BUILD_FILES = {
    {"pom.xml", "<artifactId>\\s*([^<\\s]+)"},
    {"settings.gradle", GRADLE_NAME},
    {"settings.gradle.kts", GRADLE_NAME},
  };

  private Projects() {}

  static String name(File folder) throws IOException {
    for (String[] build : BUILD_FILES) {
      File file = new File(folder, build[0]);
      if (file.isFile()) {
        // An XML parser would come from the job's class path, and load hundreds of classes.
        String text =
            new String(Files.readAllBytes(file.toPath()), UTF_8)
                .replaceAll("(?s)<!--.*?-->", "")
                .replaceAll("(?s)<(parent|dependencies|build|profiles)>.*?</\\1>", "");
        Matcher name = Pattern.compile(build[1]).matcher(text);
        if (name.find()) {
          return name.group(1);
        }
      }
    }
    return folder.getAbsoluteFile().getName();
  }
}
