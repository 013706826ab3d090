package dev.snowtag.cli.workloads;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Whole applications, drawn at random: several runs of several steps, with noisy times, moving
 * lines and shared helpers. Every second one has wastes among its healthy steps.
 */
public final class Fleet {
  private Fleet() {}

  public static List<Workload> draw(long seed, int count, Instant origin) {
    SplittableRandom seeds = new SplittableRandom(seed);
    List<Workload> fleet = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Workload workload = new Workload("app" + i, seeds.nextLong(), origin);
      run(workload, i % 2 == 1);
      fleet.add(workload);
    }
    return fleet;
  }

  private static void run(Workload w, boolean wasteful) {
    List<Step.Maker> makers = some(w, HealthySteps.ALL, w.between(3, 6));
    makers.addAll(some(w, WastefulSteps.ALL, wasteful ? w.between(1, 3) : 0));
    Collections.shuffle(makers, w.random);
    int runs = w.between(6, 8);
    int release = w.between(3, runs - 2);
    boolean helper = w.random.nextBoolean();
    List<Step> steps = new ArrayList<>();
    for (Step.Maker maker : makers) {
      steps.add(new Step(w, steps.size(), helper, release, maker));
    }
    int roundTrip = w.oneOf(2, 12, 35, 80, 130);
    for (int run = 0; run < runs; run++) {
      Client job = w.run("r" + run, run * 11.0).roundTrip(roundTrip);
      job.version(run < release ? "2.3.0" : "2.4.0");
      for (Step step : steps) {
        step.run(job, run, run == runs - 1);
        job.pause(w.between(0, 3000));
      }
    }
  }

  private static List<Step.Maker> some(Workload w, List<Step.Maker> all, int count) {
    List<Step.Maker> shuffled = new ArrayList<>(all);
    Collections.shuffle(shuffled, w.random);
    return new ArrayList<>(shuffled.subList(0, count));
  }
}
