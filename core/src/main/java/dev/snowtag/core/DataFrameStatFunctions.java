package dev.snowtag.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Statistics. A result is empty where there are too few values to compute it. */
public final class DataFrameStatFunctions {
  private static final int MAX_CROSSTAB_COLUMNS = 1000;

  private static final long LOTS = 1_000_000;
  private static final String LOT = "_SNOWTAG_LOT";

  private final DataFrame frame;

  DataFrameStatFunctions(DataFrame frame) {
    this.frame = frame;
  }

  /** The correlation of the pairs that have no NULL. */
  public Optional<Double> corr(String col1, String col2) {
    return ofPairs("corr", "corr", col1, col2);
  }

  /** The sample covariance of the pairs that have no NULL. */
  public Optional<Double> cov(String col1, String col2) {
    return ofPairs("cov", "covar_samp", col1, col2);
  }

  /** The column's approximate value at each percentile, from 0 to 1. */
  public Optional<Double>[] approxQuantile(String col, double[] percentile) {
    Optional<Double>[][] values = approxQuantile(new String[] {col}, percentile);
    return values.length == 0 ? newMatrix(1, 0)[0] : values[0];
  }

  /** For each column, its approximate value at each percentile. */
  public Optional<Double>[][] approxQuantile(String[] cols, double[] percentile) {
    if (cols.length == 0 || percentile.length == 0) {
      return newMatrix(0, 0);
    }
    List<Column> estimates = new ArrayList<>();
    for (Column column : Column.allNamed(cols)) {
      for (double fraction : percentile) {
        Column estimate =
            Functions.aggregate("approx_percentile", column, Functions.bare(fraction));
        estimates.add(estimate.as("q" + estimates.size()));
      }
    }
    Row row = compute("approxQuantile", estimates.toArray(new Column[0]));
    Optional<Double>[][] values = newMatrix(cols.length, percentile.length);
    for (int i = 0; i < row.size(); i++) {
      values[i / percentile.length][i % percentile.length] = number(row, i);
    }
    return values;
  }

  /** How often each pair occurs: a row for each value of one column, a column for the other's. */
  public DataFrame crosstab(String col1, String col2) {
    DataFrame distinct = frame.select(col2).distinct().sort(Column.allNamed(col2));
    Row[] values =
        frame.session().runner().action("crosstab", () -> distinct.first(MAX_CROSSTAB_COLUMNS + 1));
    if (values.length > MAX_CROSSTAB_COLUMNS) {
      throw new IllegalArgumentException(
          "crosstab makes at most 1,000 columns, and " + col2 + " has more values than that.");
    } else if (values.length == 0) {
      return frame.select(col1);
    }
    return frame
        .select(col1, col2)
        .pivot(col2, Arrays.stream(values).map(row -> row.exact(0)).toArray())
        .builtin("count", Column.allNamed(col2));
  }

  /** Each row with the probability that is given for its value, and no row of other values. */
  public DataFrame sampleBy(Column col, Map<?, Double> fractions) {
    return fractions.entrySet().stream()
        .map(
            stratum ->
                frame
                    .filter(col.equal_null(Column.of(stratum.getKey())))
                    .sample(stratum.getValue().doubleValue()))
        .reduce(DataFrame::unionAll)
        .orElseGet(() -> frame.limit(0));
  }

  public DataFrame sampleBy(String colName, Map<?, Double> fractions) {
    return sampleBy(Column.named(colName, null), fractions);
  }

  private Optional<Double> ofPairs(String action, String function, String col1, String col2) {
    return number(
        compute(action, Functions.aggregate(function, (Object) Column.allNamed(col1, col2))), 0);
  }

  private Row compute(String action, Column... aggregates) {
    return frame.session().runner().action(action, () -> frame.agg(aggregates).collect()[0]);
  }

  private static Optional<Double> number(Row row, int index) {
    return Optional.ofNullable((Number) row.get(index)).map(Number::doubleValue);
  }

  @SuppressWarnings("unchecked") // Snowpark's signatures have arrays of a generic type.
  private static Optional<Double>[][] newMatrix(int rows, int columns) {
    return (Optional<Double>[][]) new Optional<?>[rows][columns];
  }

  static DataFrame[] split(DataFrame frame, double[] weights) {
    double total = Arrays.stream(weights).sum();
    if (weights.length == 0
        || !Double.isFinite(total)
        || Arrays.stream(weights).anyMatch(w -> w <= 0)) {
      throw new IllegalArgumentException(
          "randomSplit needs weights above 0, not " + Arrays.toString(weights) + ".");
    } else if (weights.length == 1) {
      return new DataFrame[] {frame};
    }
    Column draw = Functions.abs(Functions.varying("random").mod(Column.of(LOTS)));
    DataFrame drawn = frame.withColumn(LOT, draw).cacheResult();
    DataFrame[] parts = new DataFrame[weights.length];
    double sum = 0;
    long start = 0;
    for (int i = 0; i < parts.length; i++) {
      sum += weights[i];
      // The last part ends at the end whatever the rounding, so that no row is lost.
      long end = i == parts.length - 1 ? LOTS : (long) (sum / total * LOTS);
      parts[i] =
          drawn.filter(drawn.col(LOT).between(Column.of(start), Column.of(end - 1))).drop(LOT);
      start = end;
    }
    return parts;
  }
}
