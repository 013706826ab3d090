package dev.snowtag.benchmarks;

import com.example.bench.TagBenchmark;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The JMH benchmarks of {@link TagBenchmark}. */
final class Tags {
  private static final String PEER = "a full stack trace";

  private Tags() {}

  static void run(Table table) throws RunnerException {
    Series trace = micros("stackTrace", 100, 1);
    Series tag = micros("tag", 100, 1);
    table.add("Building one tag at depth 100", "µs", tag, PEER, trace, 1 / 3.0);
    Series deep = micros("tag", 500, 1);
    table.add("The same at depth 500", "µs", deep, "depth 100", tag, Table.NO_TARGET);
    table.add(
        "The same on two threads", "µs", micros("tag", 100, 2), "one thread", tag, Table.NO_TARGET);
    Series framework = micros("tagUnderFramework", 100, 1);
    table.add("The same under 40 framework frames", "µs", framework, PEER, trace, Table.NO_TARGET);
    Series none = micros("tagWithNoApplicationFrame", 100, 1);
    table.add("The same with no application frame", "µs", none, PEER, trace, Table.NO_TARGET);
    table.add(
        "Calling a `@QueryTag` method",
        "µs",
        micros("annotatedMethod", 100, 1),
        "`Tag.open`",
        micros("explicitScope", 100, 1),
        Table.NO_TARGET);
  }

  private static Series micros(String method, int depth, int threads) throws RunnerException {
    Options options =
        new OptionsBuilder()
            .include(TagBenchmark.class.getName() + "\\." + method + "$")
            .param("depth", Integer.toString(depth))
            .threads(threads)
            .jvmArgs(Jvm.AGENT, "--add-opens=java.base/java.lang=ALL-UNNAMED")
            .forks(1)
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.MICROSECONDS)
            .warmupIterations(6)
            .warmupTime(TimeValue.milliseconds(500))
            .measurementIterations(9)
            .measurementTime(TimeValue.milliseconds(300))
            .verbosity(VerboseMode.SILENT)
            .build();
    return new Series(
        new Runner(options)
            .runSingle().getAggregatedResult().getIterationResults().stream()
                .map(iteration -> iteration.getPrimaryResult().getScore())
                .toList());
  }
}
