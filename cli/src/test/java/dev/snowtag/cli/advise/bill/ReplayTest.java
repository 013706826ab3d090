package dev.snowtag.cli.advise.bill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.snowtag.cli.credits.Credits.Bill;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Sets the replay beside a meter that steps through random histories second by second. */
class ReplayTest {
  private static final int HOURS = 8;
  private static final double RATE = 4;
  private static final Timeline.Place PLACE = new Timeline.Place("WH", 1);

  private record Work(long runId, long fromMs, long toMs) {}

  private final Map<Long, Busy> ofRuns = new HashMap<>();

  static LongStream seeds() {
    return LongStream.range(0, 60);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void itGivesTheBillAndTheBillWithoutACell(long seed) {
    Random random = new Random(seed);
    int suspend = List.of(1, 20, 60, 300, 600, 1800).get(random.nextInt(6));
    List<Work> work = history(random, 1);
    // Half of the time so few that others' work may cover them all.
    work.subList(random.nextBoolean() ? work.size() : Math.min(2, work.size()), work.size())
        .clear();
    work.addAll(history(random, 2));
    Replay replay =
        new Replay(timeline(work), Map.of("WH", Duration.ofSeconds(suspend)), List.of());

    assertThat(replay.credits()).isCloseTo(billed(work, suspend), within(1e-9));
    assertThat(replay.without(ofRuns.get(1L)).credits())
        .isCloseTo(
            Math.max(0, billed(work, suspend) - billed(ofRun(2, work), suspend)), within(1e-9));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void itGivesTheBillOfAJobThatSkipsALoop(long seed) {
    Random random = new Random(seed);
    int suspend = List.of(60, 300, 600).get(random.nextInt(3));
    long begins = random.nextInt(7200);
    long loop = random.nextInt(30, 2000);
    long rest = random.nextInt(1, 900);
    List<Work> others = history(random, 2);
    List<Work> wasteful = new ArrayList<>(others);
    wasteful.addAll(
        List.of(
            busy(1, begins, 10), busy(1, begins + 10, loop), busy(1, begins + 10 + loop, rest)));
    List<Work> mended = new ArrayList<>(others);
    mended.addAll(List.of(busy(1, begins, 10), busy(1, begins + 10, rest)));
    Replay replay =
        new Replay(timeline(wasteful), Map.of("WH", Duration.ofSeconds(suspend)), List.of());

    Replay.Shortening shorter =
        new Replay.Shortening(
            ofRuns.get(1L),
            1000 * (begins + 10),
            1000 * (begins + 10 + loop),
            1000.0 * loop,
            1000.0 * loop);
    assertThat(replay.shortened(List.of(shorter)).credits())
        .isCloseTo(billed(wasteful, suspend) - billed(mended, suspend), within(1e-9));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void itFindsAnAutoSuspendThatExplainsTheBill(long seed) {
    Random random = new Random(seed);
    int suspend = List.of(60, 120, 300, 600, 900).get(random.nextInt(5));
    List<Work> work = history(random, 1);
    work.add(busy(1, 3600L * (HOURS - 1), 5));
    double[] hours = meter(work, suspend);
    List<Bill> bills =
        IntStream.range(0, HOURS)
            .mapToObj(hour -> new Bill("WH", 3_600_000L * hour, hours[hour]))
            .toList();

    double bill = billed(work, suspend);
    assertThat(new Replay(timeline(work), Map.of(), bills).credits())
        .isCloseTo(bill, within(0.005 * bill));
  }

  /** A trial bills only the time near its changes, and must leave nothing behind for the next. */
  @ParameterizedTest
  @MethodSource("seeds")
  void eachSavingIsWhatAWholeReplayWithoutThatWorkGives(long seed) {
    Random random = new Random(seed);
    Map<String, Duration> shown =
        Map.of("A", Duration.ofSeconds(random.nextInt(1, 90)), "B", Duration.ofMinutes(10));
    List<Work> work = new ArrayList<>();
    LongStream.rangeClosed(1, 4).forEach(run -> work.addAll(history(random, run)));
    work.sort(Comparator.comparingLong(Work::fromMs));
    Replay whole = new Replay(resizedOnTwoWarehouses(work, ofRuns), shown, List.of());

    for (long run = 1; run <= 4; run++) {
      List<Work> rest = new ArrayList<>(work);
      rest.removeAll(ofRun(run, work));
      Replay without = new Replay(resizedOnTwoWarehouses(rest, new HashMap<>()), shown, List.of());
      assertThat(whole.without(ofRuns.get(run)).credits())
          .isCloseTo(Math.max(0, whole.credits() - without.credits()), within(1e-8));
    }
  }

  private static Timeline resizedOnTwoWarehouses(List<Work> work, Map<Long, Busy> ofRuns) {
    Timeline timeline = new Timeline();
    for (Work it : work) {
      long second = it.fromMs / 1000;
      timeline.add(
          new Timeline.Place(second % 3 == 0 ? "A" : "B", 1 + second % 2),
          it.fromMs,
          it.toMs,
          it.toMs - it.fromMs,
          RATE * (1 + second / 1000 % 3),
          ofRuns.computeIfAbsent(it.runId, first -> new Busy()));
    }
    return timeline;
  }

  private Timeline timeline(List<Work> work) {
    Timeline timeline = new Timeline();
    for (Work it : work.stream().sorted(Comparator.comparingLong(Work::fromMs)).toList()) {
      Busy ofRun = ofRuns.computeIfAbsent(it.runId, first -> new Busy());
      timeline.add(PLACE, it.fromMs, it.toMs, it.toMs - it.fromMs, RATE, ofRun);
    }
    return timeline;
  }

  private static List<Work> history(Random random, long run) {
    List<Work> work = new ArrayList<>();
    int longest = random.nextBoolean() ? 5 : 400;
    for (int i = random.nextInt(1, 120); i > 0; i--) {
      work.add(busy(run, random.nextInt(3600 * (HOURS - 2)), random.nextInt(1, longest)));
    }
    return work;
  }

  private static Work busy(long run, long second, long seconds) {
    return new Work(run, 1000 * second, 1000 * (second + seconds));
  }

  private static List<Work> ofRun(long run, List<Work> work) {
    return work.stream().filter(busy -> busy.runId() == run).toList();
  }

  private static double billed(List<Work> work, int suspend) {
    return DoubleStream.of(meter(work, suspend)).sum();
  }

  /** The credits of each hour. A waking pays for its first minute at once. */
  private static double[] meter(List<Work> work, int suspend) {
    boolean[] running = new boolean[3600 * HOURS];
    for (Work busy : work) {
      for (long second = busy.fromMs() / 1000; second < busy.toMs() / 1000; second++) {
        running[(int) second] = true;
      }
    }
    double[] hours = new double[HOURS];
    boolean awake = false;
    int idle = 0;
    int prepaid = 0;
    for (int second = 0; second < running.length; second++) {
      if (running[second] && !awake) {
        awake = true;
        prepaid = 60;
        hours[second / 3600] += 60 * RATE / 3600;
      }
      idle = running[second] ? 0 : idle + 1;
      awake &= idle <= suspend;
      if (awake && prepaid-- <= 0) {
        hours[second / 3600] += RATE / 3600;
      }
    }
    return hours;
  }
}
