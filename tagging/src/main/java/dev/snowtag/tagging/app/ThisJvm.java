package dev.snowtag.tagging.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.tagging.reflect.Foreign;
import dev.snowtag.tags.internal.format.Utf8;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import org.jspecify.annotations.Nullable;

/** Where this JVM runs. The JDK's own answers ask DNS, which may take seconds, so none is used. */
public final class ThisJvm {
  /** {@code host:pid}; null where the process id cannot be found. */
  public static final @Nullable String NAME = name();

  private ThisJvm() {}

  private static @Nullable String name() {
    try {
      String pid = pid();
      return pid == null ? null : Utf8.abbreviate(host()) + ":" + pid;
    } catch (IOException | ReflectiveOperationException | SecurityException hidden) {
      return null;
    }
  }

  private static String host() throws IOException {
    File kernel = new File("/proc/sys/kernel/hostname");
    String name;
    if (kernel.canRead()) {
      try (BufferedReader text =
          new BufferedReader(new InputStreamReader(new FileInputStream(kernel), UTF_8))) {
        name = text.readLine();
      }
    } else {
      name = System.getenv(File.separatorChar == '/' ? "HOSTNAME" : "COMPUTERNAME");
    }
    return name == null || name.isEmpty() ? "localhost" : name;
  }

  /** {@code ProcessHandle} comes second: Java 8 lacks it, and its first use takes milliseconds. */
  private static @Nullable String pid() throws IOException, ReflectiveOperationException {
    File self = new File("/proc/self");
    return self.exists()
        ? self.getCanonicalFile().getName()
        : Foreign.of(Foreign.load("java.lang.ProcessHandle", null))
            .call("current")
            .call("pid")
            .text();
  }
}
