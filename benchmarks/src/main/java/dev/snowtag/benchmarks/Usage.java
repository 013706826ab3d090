package dev.snowtag.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A process from start to exit: its time, and its peak memory as Linux tells it. */
record Usage(double seconds, double megabytes) {
  static Usage of(ProcessBuilder builder) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process = builder.redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    double peak = 0;
    while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
      try {
        String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
        peak = status.contains("VmHWM") ? StartUp.peakMegabytes(status) : peak;
      } catch (IOException justEnded) {
        // The last reading stands.
      }
    }
    if (process.exitValue() != 0) {
      throw new IOException("A command failed; see benchmarks/target/stderr.log");
    }
    return new Usage((System.nanoTime() - start) / 1e9, peak);
  }
}
