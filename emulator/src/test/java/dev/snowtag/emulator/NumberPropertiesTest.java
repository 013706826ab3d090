package dev.snowtag.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** Numbers keep their value and their type through a variant, RESULT_SCAN and Arrow. */
class NumberPropertiesTest {
  @Property(seed = "20270103", tries = 8, shrinking = ShrinkingMode.OFF)
  void numbersComeBackExactly(
      @ForAll @Size(40) List<Long> bits, @ForAll @IntRange(min = 0, max = 37) int scale)
      throws SQLException {
    List<List<Object>> expected = new ArrayList<>();
    StringJoiner values = new StringJoiner(", ");
    for (long each : bits) {
      double real = Double.longBitsToDouble(each * 0x9E3779B97F4A7C15L);
      BigDecimal exact = new BigDecimal(BigInteger.valueOf(each).pow(2).negate(), scale);
      values.add("(%s, '%s', '%s')".formatted(expected.size(), real, exact.toPlainString()));
      expected.add(List.of(real, exact, false, true));
    }
    try (Connection db = Jdbc.connect();
        Statement statement = db.createStatement()) {
      statement.execute("alter session set jdbc_query_result_format = 'ARROW'");
      statement.execute(
          "select column1 i, {'f': column2::float, 'n': parse_json(column3)} v from values "
              + values);
      ResultSet row =
          statement.executeQuery(
              "select v:f::float, v:n::number(38,%s), is_decimal(v:f), is_decimal(v:n) from table(result_scan(last_query_id())) order by i"
                  .formatted(scale));
      List<List<Object>> actual = new ArrayList<>();
      while (row.next()) {
        actual.add(
            List.of(row.getDouble(1), row.getBigDecimal(2), row.getBoolean(3), row.getBoolean(4)));
      }
      assertThat(actual).isEqualTo(expected);
    }
  }
}
