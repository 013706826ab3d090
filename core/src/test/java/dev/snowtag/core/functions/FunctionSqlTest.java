package dev.snowtag.core.functions;

import static dev.snowtag.core.Functions.approx_percentile_estimate;
import static dev.snowtag.core.Functions.col;
import static dev.snowtag.core.Functions.collate;
import static dev.snowtag.core.Functions.seq1;
import static dev.snowtag.core.Functions.seq2;
import static dev.snowtag.core.Functions.seq4;
import static dev.snowtag.core.Functions.seq8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.core.Column;
import dev.snowtag.core.Functions;
import dev.snowtag.core.TableFunctions;
import java.util.Arrays;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The functions whose values the emulator cannot give, by their SQL. */
class FunctionSqlTest {
  private static final Column A = col("a");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "approx_percentile_accumulate(A)",
        "approx_percentile_combine(A)",
        "as_binary(A)",
        "as_date(A)",
        "as_time(A)",
        "as_timestamp_ltz(A)",
        "as_timestamp_ntz(A)",
        "as_timestamp_tz(A)",
        "is_binary(A)",
        "is_date(A)",
        "is_date_value(A)",
        "is_time(A)",
        "is_timestamp_ltz(A)",
        "is_timestamp_ntz(A)",
        "is_timestamp_tz(A)",
        "check_xml(A)",
        "parse_xml(A)",
        "to_xml(A)",
        "xmlget(A, A)",
        "xmlget(A, A, A)",
        "collation(A)",
        "current_available_roles()",
        "current_region()",
        "current_schemas()",
      })
  void callsTheFunctionOfItsName(String call) throws ReflectiveOperationException {
    int arity = (int) call.chars().filter(c -> c == 'A').count();
    Class<?>[] types = new Class<?>[arity];
    Arrays.fill(types, Column.class);

    Object column =
        Functions.class
            .getMethod(call.substring(0, call.indexOf('(')), types)
            .invoke(null, Collections.nCopies(arity, A).toArray());

    assertSql((Column) column, call);
  }

  @Test
  void constantArgumentsAreWrittenAsSnowflakeWantsThem() {
    assertSql(approx_percentile_estimate(A, 0.00001), "approx_percentile_estimate(A, 0.000010)");
    assertSql(collate(A, "en-ci"), "collate(A, 'en-ci')");
    assertSql(seq1(), "seq1(0)");
    assertSql(seq2(false), "seq2(1)");
    assertSql(seq4(), "seq4(0)");
    assertSql(seq8(false), "seq8(1)");
    assertSql(TableFunctions.split_to_table(A, "'"), "split_to_table(A, '''')");
    assertSql(
        TableFunctions.flatten(A, "p", true, false, "array"),
        "flatten(input => A, path => 'p', outer => true :: boolean, recursive => false :: boolean,"
            + " mode => 'ARRAY')");
  }

  private static void assertSql(Column column, String sql) {
    assertThat(column.toString().replace("\"", "")).isEqualTo("Column[" + sql + "]");
  }
}
