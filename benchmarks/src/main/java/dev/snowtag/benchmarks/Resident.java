package dev.snowtag.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.concurrent.Callable;

/**
 * A JVM that stays warm between rounds, running the tasks of a {@code com.example.bench.Worker}.
 */
final class Resident implements AutoCloseable {
  private final Process process;
  private final Writer commands;
  private final BufferedReader replies;

  /** What a task took, in milliseconds, and a figure by which to check its work. */
  record Cost(double wall, double threadCpu, long result) {}

  Resident(Jvm jvm, String mainClass, String url) throws IOException {
    process = jvm.process(mainClass, url).start();
    commands = process.outputWriter(UTF_8);
    replies = process.inputReader(UTF_8);
  }

  Callable<Cost> task(String name, int size) {
    return task(name, size, 1);
  }

  /** The mean cost of so many runs in a row. */
  Callable<Cost> task(String name, int size, int runs) {
    return () -> {
      commands.write(name + " " + size + " " + runs + "\n");
      commands.flush();
      String reply = replies.readLine();
      if (reply == null) {
        throw new IOException(name + " failed; see benchmarks/target/stderr.log");
      }
      String[] figures = reply.split(" ", -1);
      return new Cost(
          Long.parseLong(figures[0]) / 1e6,
          Long.parseLong(figures[1]) / 1e6,
          Long.parseLong(figures[2]));
    };
  }

  long pid() {
    return process.pid();
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
