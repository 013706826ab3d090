package com.example.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Map;
import java.util.Objects;

/** Reads lines of a task, its size and a number of runs, and prints what one run took. */
public final class Worker {
  private Worker() {}

  /** Does work of some size, and returns a figure that depends on all of it. */
  public interface Task {
    long run(int size) throws Exception;
  }

  public static void serve(Map<String, Task> tasks) throws Exception {
    ThreadMXBean thread = ManagementFactory.getThreadMXBean();
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      String[] command = line.split(" ", -1);
      Task task = Objects.requireNonNull(tasks.get(command[0]), line);
      int size = Integer.parseInt(command[1]);
      int runs = Integer.parseInt(command[2]);
      long result = 0;
      long threadCpu = thread.getCurrentThreadCpuTime();
      long wall = System.nanoTime();
      for (int i = 0; i < runs; i++) {
        result = task.run(size);
      }
      wall = System.nanoTime() - wall;
      threadCpu = thread.getCurrentThreadCpuTime() - threadCpu;
      System.out.println(wall / runs + " " + threadCpu / runs + " " + result);
    }
  }
}
