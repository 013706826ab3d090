package dev.snowtag.emulator;

import static dev.snowtag.emulator.Jdbc.rows;
import static dev.snowtag.emulator.Jdbc.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.snowflake.client.api.resultset.SnowflakeResultSet;
import net.snowflake.client.api.statement.SnowflakeStatement;
import net.snowflake.client.internal.jdbc.SnowflakeResultSetSerializableV1;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Arrow against exact JSON, as the real driver reads both. */
class ResultFormatTest {
  private static final String THIRD = "select 1::float / 3";

  private Connection json;
  private Connection arrow;

  @BeforeEach
  void connect() throws SQLException {
    json = Jdbc.connect();
    arrow = Jdbc.connectBeside(json);
    run(arrow, "alter session set jdbc_query_result_format = 'arrow'");
  }

  @AfterEach
  void close() throws SQLException {
    json.close();
    arrow.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      number; '-128', '127'
      number; '128', '-32768'
      number; '32768', '-2147483648'
      number; '2147483648', '-9223372036854775808'
      number(38,2); '-999999999999999999999999999999999999.99', '0.01'
      number(5,2); '-1.25', '0.5'
      boolean; 'true', 'false'
      varchar; 'a"😀', ''
      binary; '00ff', ''
      date; '1969-12-31', '9999-12-31'
      time; '23:59:58.123456', '00:00:00'
      time(3); '23:59:58.123', '00:00:00'
      timestamp_ntz; '1969-12-31 23:59:59.25', '9999-12-31 23:59:59.999999'
      timestamp_ntz(3); '1969-12-31 23:59:59.25', '2024-03-10 02:30:00'
      timestamp_ltz; '1969-12-31 23:59:59.25 +0000', '2024-07-01 12:00:00.000001'
      timestamp_ltz(0); '1969-12-31 23:59:59 +0000', '2024-07-01 12:00:00'
      timestamp_tz; '1969-12-31 23:59:59.25 +0530', '2024-07-01 12:00:00.000001 -0330'
      timestamp_tz(3); '1969-12-31 23:59:59.25 +0530', '2024-07-01 12:00:00 -0330'
      variant; 'a', ''
      """)
  void arrowHasTheSameValues(String type, String values) throws SQLException {
    String sql =
        "select column1::%s, [column1], {'a': 1} from values (%s), (null)"
            .formatted(type, values.replace(", ", "), ("));
    assertThat(rows(arrow, sql)).hasSize(3).isEqualTo(rows(json, sql));
    assertThat(objects(arrow, sql).toArray()).isEqualTo(objects(json, sql).toArray());
  }

  @Test
  void onlyJsonThatIsAskedForCutsDoubles() throws SQLException {
    String specials =
        "select column1::float from values ('nan'), ('-inf'), ('-0'), ('1e300'), (null)";
    List<Object> expected = Arrays.asList(Double.NaN, Double.NEGATIVE_INFINITY, -0.0, 1e300, null);
    assertThat(objects(json, THIRD)).isEqualTo(objects(arrow, THIRD)).containsExactly(1.0 / 3);
    assertThat(objects(arrow, specials)).isEqualTo(expected);

    run(json, "alter session set jdbc_query_result_format = 'JSON'");
    assertThat(objects(json, THIRD)).containsExactly(0.3333333333);
    assertThat(objects(json, "select $1 = 1::float / 3 from table(result_scan(last_query_id()))"))
        .containsExactly(true);
    assertThat(objects(json, specials)).isEqualTo(expected);
  }

  @Test
  void aStatementsFormatComesBeforeItsSessions() throws SQLException {
    try (Statement statement = arrow.createStatement()) {
      statement.unwrap(SnowflakeStatement.class).setParameter("JDBC_QUERY_RESULT_FORMAT", "JSON");
      assertThat(rows(statement.executeQuery(THIRD))).containsExactly("0.3333333333");
    }
  }

  @Test
  void aUsersFormatReachesNewSessionsAndQueriesAlone() throws SQLException {
    run(json, "alter user archer set jdbc_query_result_format = 'ARROW'");
    try (Connection archer =
        DriverManager.getConnection(Jdbc.EMULATOR.jdbcUrl().replace("TESTER", "archer"))) {
      assertThat(formatOf(archer, "select 1")).isEqualTo("ARROW");
      assertThat(formatOf(archer, "show tables")).isEqualTo("JSON");
      assertThat(formatOf(json, "select 1")).isEqualTo("JSON");
    }
  }

  @Test
  void emptyAndChunkedResultsArrive() throws SQLException {
    String sql =
        "select seq8() * seq8(), repeat('é', 40) from table(generator(rowcount => 30000)) order by 1";
    assertThat(rows(arrow, sql)).hasSize(30_000).isEqualTo(rows(json, sql));
    assertThat(rows(arrow, sql + " limit 0")).isEmpty();
  }

  private static String formatOf(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      var parts =
          statement
              .executeQuery(sql)
              .unwrap(SnowflakeResultSet.class)
              .getResultSetSerializables(1 << 20);
      return ((SnowflakeResultSetSerializableV1) parts.get(0)).getQueryResultFormat().name();
    }
  }

  private static List<Object> objects(Connection connection, String sql) throws SQLException {
    List<Object> values = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      while (row.next()) {
        values.add(row.getObject(1));
      }
    }
    return values;
  }
}
