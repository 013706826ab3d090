package dev.snowtag.benchmarks;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One figure from each round. Series combine round by round, so that drift cancels out. */
record Series(List<Double> values) {
  static <T> Series of(List<T> rounds, ToDoubleFunction<T> figure) {
    return new Series(rounds.stream().map(figure::applyAsDouble).toList());
  }

  Series followedBy(Series other) {
    return new Series(Stream.concat(values.stream(), other.values.stream()).toList());
  }

  Series minus(Series other) {
    return with(other, (a, b) -> a - b);
  }

  Series over(Series other) {
    return with(other, (a, b) -> a / b);
  }

  Series times(double factor) {
    return of(values, value -> value * factor);
  }

  double median() {
    return quantile(0.5);
  }

  double quantile(double share) {
    List<Double> sorted = values.stream().sorted().toList();
    double position = share * (sorted.size() - 1);
    double below = sorted.get((int) Math.floor(position));
    return below + (sorted.get((int) Math.ceil(position)) - below) * (position % 1);
  }

  private Series with(Series other, DoubleBinaryOperator operator) {
    return new Series(
        IntStream.range(0, values.size())
            .mapToObj(i -> operator.applyAsDouble(values.get(i), other.values.get(i)))
            .toList());
  }
}
