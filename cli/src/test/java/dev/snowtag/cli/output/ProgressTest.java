package dev.snowtag.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ProgressTest {
  private final StringWriter err = new StringWriter();

  @Test
  void aQuickCommandSaysNothing() {
    try (Progress progress = Progress.on(new PrintWriter(err), false)) {
      progress.doing("Reading");
    }

    assertThat(err.toString()).isEmpty();
  }

  @Test
  @Timeout(30)
  void aSlowCommandSaysWhatItIsDoingAndThenClearsTheLine() throws InterruptedException {
    try (Progress progress = new Progress(new PrintWriter(err), true, Duration.ofMillis(1))) {
      progress.doing("Reading");
      while (!err.toString().contains("Reading (")) {
        Thread.sleep(1);
      }
    }

    assertThat(err.toString()).endsWith(" s)\r\u001b[K");
  }
}
