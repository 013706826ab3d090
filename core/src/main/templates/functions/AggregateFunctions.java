package dev.snowtag.core;

import dev.snowtag.core.internal.expr.Expr.Star;
import java.util.Arrays;

/** The {@link Functions} that sum up the rows of a group. */
final class AggregateFunctions {
  /** Any one value of the group. */
  public static Column any_value(Column col) {
    return aggregate("any_value", col);
  }

  /** An estimate of the count of distinct values. */
  public static Column approx_count_distinct(Column col) {
    return aggregate("approx_count_distinct", col);
  }

  /** An estimate of a percentile, given from 0 to 1. */
  public static Column approx_percentile(Column col, double percentile) {
    return aggregate("approx_percentile", col, fraction(percentile));
  }

  /** The state from which percentiles can be estimated later. */
  public static Column approx_percentile_accumulate(Column col) {
    return aggregate("approx_percentile_accumulate", col);
  }

  /** Merges states of {@link #approx_percentile_accumulate}. */
  public static Column approx_percentile_combine(Column state) {
    return aggregate("approx_percentile_combine", state);
  }

  /** A percentile from a state of {@link #approx_percentile_accumulate}. */
  public static Column approx_percentile_estimate(Column state, double percentile) {
    return scalar("approx_percentile_estimate", state, fraction(percentile));
  }

  /** The values that are not NULL, as an array. */
  public static Column array_agg(Column col) {
    return aggregate("array_agg", col);
  }

  /** The mean. */
  public static Column avg(Column col) {
    return aggregate("avg", col);
  }

  /** The same as {@link #array_agg}. */
  public static Column collect_list(Column col) {
    return array_agg(col);
  }

  /** The distinct values, as an array. */
  public static Column collect_set(Column col) {
    return distinct("array_agg", col);
  }

  public static Column collect_set(String colName) {
    return collect_set(named(colName));
  }

  /** The correlation coefficient. */
  public static Column corr(Column col1, Column col2) {
    return aggregate("corr", col1, col2);
  }

  /** The count of values that are not NULL, or of rows for {@code col("*")}. */
  public static Column count(Column col) {
    return aggregate("count", col.expr() instanceof Star ? Column.of(1) : col);
  }

  /** The same as {@link #count_distinct}. */
  public static Column countDistinct(Column first, Column... remaining) {
    return count_distinct(first, remaining);
  }

  public static Column countDistinct(String first, String... remaining) {
    return count_distinct(
        named(first), Arrays.stream(remaining).map(Functions::named).toArray(Column[]::new));
  }

  /** The count of distinct combinations that have no NULL. */
  public static Column count_distinct(Column first, Column... remaining) {
    return distinct("count", first, remaining);
  }

  /** The population covariance. */
  public static Column covar_pop(Column col1, Column col2) {
    return aggregate("covar_pop", col1, col2);
  }

  /** The sample covariance. */
  public static Column covar_samp(Column col1, Column col2) {
    return aggregate("covar_samp", col1, col2);
  }

  /** 1 in a row of a cube or rollup that sums over this column, else 0. */
  public static Column grouping(Column col) {
    return aggregate("grouping", col);
  }

  /** The bits of {@link #grouping} for several columns, as one number. */
  public static Column grouping_id(Column... cols) {
    return aggregate("grouping_id", (Object[]) cols);
  }

  /** The excess kurtosis. */
  public static Column kurtosis(Column col) {
    return aggregate("kurtosis", col);
  }

  public static Column listagg(Column col, String delimiter, boolean isDistinct) {
    return isDistinct ? distinct("listagg", col, delimiter) : listagg(col, delimiter);
  }

  /** The values joined into one text. {@link Column#withinGroup} sets their order. */
  public static Column listagg(Column col, String delimiter) {
    return aggregate("listagg", col, delimiter);
  }

  public static Column listagg(Column col) {
    return listagg(col, "");
  }

  /** The greatest value. */
  public static Column max(Column col) {
    return aggregate("max", col);
  }

  public static Column max(String colName) {
    return max(named(colName));
  }

  /** The same as {@link #avg}. */
  public static Column mean(Column col) {
    return avg(col);
  }

  public static Column mean(String colName) {
    return avg(named(colName));
  }

  /** The middle value. */
  public static Column median(Column col) {
    return aggregate("median", col);
  }

  /** The least value. */
  public static Column min(Column col) {
    return aggregate("min", col);
  }

  public static Column min(String colName) {
    return min(named(colName));
  }

  /** One object from the group's keys and values. */
  public static Column objectagg(Column key, Column value) {
    return aggregate("objectagg", key, value);
  }

  /** The sample skewness. */
  public static Column skew(Column col) {
    return aggregate("skew", col);
  }

  /** The sample standard deviation. */
  public static Column stddev(Column col) {
    return aggregate("stddev", col);
  }

  /** The population standard deviation. */
  public static Column stddev_pop(Column col) {
    return aggregate("stddev_pop", col);
  }

  /** The sample standard deviation. */
  public static Column stddev_samp(Column col) {
    return aggregate("stddev_samp", col);
  }

  /** The total. */
  public static Column sum(Column col) {
    return aggregate("sum", col);
  }

  public static Column sum(String colName) {
    return sum(named(colName));
  }

  /** The total of the distinct values. */
  public static Column sum_distinct(Column col) {
    return distinct("sum", col);
  }

  /** The population variance. */
  public static Column var_pop(Column col) {
    return aggregate("var_pop", col);
  }

  /** The same as {@link #variance}. */
  public static Column var_samp(Column col) {
    return variance(col);
  }

  /** The sample variance. */
  public static Column variance(Column col) {
    return aggregate("variance", col);
  }

  private static Column fraction(double value) {
    if (!(value >= 0 && value <= 1)) {
      throw new IllegalArgumentException("A percentile lies from 0 to 1, but got " + value + ".");
    }
    return bare(value);
  }
}
