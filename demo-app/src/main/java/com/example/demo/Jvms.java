package com.example.demo;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Starts the shipped jars, from the project's root. The URL goes by environment, not argument. */
final class Jvms {
  private final String url;

  Jvms(String url) {
    this.url = url;
  }

  /** Runs a job under the agent, as a scheduler that passes on a trace would. */
  void job(int expectedExit, String options, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    String agent = "-javaagent:agent/target/snowtag-agent.jar=" + options;
    System.out.println("$ java " + agent + " " + main.getName());
    ProcessBuilder job =
        java(
            List.of(
                agent,
                // For the driver's Arrow results on a real account.
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()),
            arguments);
    job.environment().put("JDBC_URL", url);
    job.environment().put("TRACEPARENT", "00-" + hex() + "-" + hex().substring(16) + "-01");
    run(job, expectedExit);
  }

  void cli(String... arguments) throws IOException, InterruptedException {
    cli(0, arguments);
  }

  void cli(int expectedExit, String... arguments) throws IOException, InterruptedException {
    System.out.println("\n$ snowtag " + String.join(" ", arguments));
    ProcessBuilder cli = java(List.of("-jar", "cli/target/snowtag.jar"), arguments);
    cli.environment().put("SNOWTAG_URL", url);
    run(cli, expectedExit);
  }

  private static ProcessBuilder java(List<String> launch, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:TieredStopAtLevel=1");
    command.addAll(launch);
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).inheritIO();
  }

  private static void run(ProcessBuilder process, int expectedExit)
      throws IOException, InterruptedException {
    int exit = process.start().waitFor();
    if (exit != expectedExit) {
      throw new IOException("that command ended with exit code " + exit);
    }
  }

  private static String hex() {
    return UUID.randomUUID().toString().replace("-", "");
  }
}
