package dev.snowtag.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Takes turns among contenders, so that a slow spell of the machine hits them all. */
final class Rounds {
  private Rounds() {}

  /** Each contender's results, without those of the rounds that warm up. */
  static <T> List<List<T>> run(int warmUps, int rounds, List<Callable<T>> contenders)
      throws Exception {
    List<List<T>> results = new ArrayList<>();
    contenders.forEach(unused -> results.add(new ArrayList<>()));
    for (int round = 0; round < warmUps + rounds; round++) {
      for (int turn = 0; turn < contenders.size(); turn++) {
        int contender = (round + turn) % contenders.size();
        T result = contenders.get(contender).call();
        if (round >= warmUps) {
          results.get(contender).add(result);
        }
      }
    }
    return results;
  }

  /**
   * Repeats a comparison that starts its own JVMs, as no two compile alike, and pools the rounds.
   */
  static List<Series> forks(int forks, Callable<List<Series>> comparison) throws Exception {
    List<Series> pooled = new ArrayList<>(comparison.call());
    for (int fork = 1; fork < forks; fork++) {
      List<Series> next = comparison.call();
      for (int i = 0; i < pooled.size(); i++) {
        pooled.set(i, pooled.get(i).followedBy(next.get(i)));
      }
    }
    return pooled;
  }
}
