package dev.snowtag.emulator;

import static dev.snowtag.emulator.Jdbc.EMULATOR;
import static dev.snowtag.emulator.Jdbc.assertFails;
import static dev.snowtag.emulator.Jdbc.one;
import static dev.snowtag.emulator.Jdbc.rows;
import static dev.snowtag.emulator.Jdbc.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import net.snowflake.client.api.statement.SnowflakeStatement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SessionTest {
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = Jdbc.connect();
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void createAndUseMoveTheSession() throws SQLException {
    run(connection, "create database \"Mixed db\"", "create schema raw", "create table t (a int)");
    assertThat(one(connection, "select current_database(), current_schema()"))
        .isEqualTo("Mixed db|RAW");
    run(connection, "use schema public", "use warehouse big", "use role analyst");
    assertThat(one(connection, "select current_warehouse(), current_role(), current_user()"))
        .isEqualTo("BIG|ANALYST|TESTER");
    assertThat(connection.getSchema()).isEqualTo("PUBLIC");
    assertFails(connection, "use schema nowhere", 2043, "does not exist");
    assertFails(connection, "create schema raw", 2002, "already exists");
    run(connection, "create or replace schema raw");
    assertFails(connection, "select * from t", 2003, "does not exist");
    run(connection, "drop database \"Mixed db\"");
    assertFails(connection, "create table t (a int)", 90105, "current database");
  }

  @Test
  void temporaryObjectsBelongToTheirSession() throws SQLException {
    run(connection, "create temporary table t (a int)", "create temporary stage s");
    try (Connection other = Jdbc.connectBeside(connection)) {
      assertFails(other, "select * from t", 2003, "does not exist");
      assertFails(other, "list @s", 2003, "does not exist");
    }
  }

  @Test
  void variablesHoldValuesAndNames() throws SQLException {
    run(
        connection,
        "set (name, n) = ('t', 6 * 7)",
        "create table identifier($name) as select $n a");
    run(connection, "set text = (select 'select a + 1 from ' || $name)");
    assertThat(one(connection, "execute immediate $text")).isEqualTo("43");
    run(connection, "alter session set query_tag = $name", "unset n");
    assertThat(one(connection, "select current_query_tag()")).isEqualTo("t");
    assertThatThrownBy(() -> run(connection, "select $n")).hasMessageContaining("$N");
  }

  @Test
  void theNearestLevelGivesTheTag() throws SQLException {
    String url = EMULATOR.jdbcUrl("levels");
    run(connection, "alter account set query_tag = 'account'");
    try (Connection early = DriverManager.getConnection(url)) {
      run(connection, "alter account unset query_tag", "alter user levels set query_tag = 'user'");
      assertThat(shownTag(early)).isEqualTo("account|ACCOUNT");
    }
    try (Connection session = DriverManager.getConnection(url + "&query_tag=login");
        Statement statement = session.createStatement()) {
      assertThat(shownTag(session)).isEqualTo("login|SESSION");
      statement.unwrap(SnowflakeStatement.class).setParameter("QUERY_TAG", "own");
      assertThat(rows(statement.executeQuery("select current_query_tag()"))).containsExactly("own");
      run(session, "ALTER /* why */ session SET lock_timeout=5 Query_Tag = $$it's$$;");
      assertThat(shownTag(session)).isEqualTo("it's|SESSION");
      run(session, "alter session unset query_tag");
      assertThat(shownTag(session)).isEqualTo("user|USER");
    }
    assertThat(shownTag(connection)).isEqualTo("|");
  }

  @Test
  void aTagOverTheLimitFailsAtEveryLevel() throws SQLException {
    String longest = "é".repeat(1000);
    run(connection, "alter session set query_tag = '" + longest + "'");
    assertFails(connection, "alter session set query_tag = 'x" + longest + "'", 1008, "QUERY_TAG");
    try (Statement statement = connection.createStatement()) {
      statement.unwrap(SnowflakeStatement.class).setParameter("QUERY_TAG", "x" + longest);
      assertThatThrownBy(() -> statement.execute("select 1")).hasMessageContaining("QUERY_TAG");
    }
    assertThat(one(connection, "select current_query_tag()")).isEqualTo(longest);
  }

  @Test
  void whatCannotBeHonouredIsRefusedByName() {
    assertFails(connection, "alter session set nonsense = 1", 1006, "NONSENSE");
    assertFails(connection, "alter session set timezone = 'Mars/Olympus'", 1008, "TIMEZONE");
    assertFails(
        connection,
        "alter session set quoted_identifiers_ignore_case = true",
        2,
        "QUOTED_IDENTIFIERS");
    assertFails(connection, "show regions", 2, "SHOW REGIONS");
    assertFails(connection, "-- nothing", 900, "Empty SQL statement");
  }

  @Test
  void metadataCallsDescribeTheCatalog() throws SQLException {
    run(
        connection,
        "create table order_line (id int primary key, price number(9,2) not null, note varchar(20))",
        "create table orderxline (a int)",
        "create view cheap as select id from order_line");
    DatabaseMetaData metadata = connection.getMetaData();
    String schema = connection.getSchema();
    assertThat(rows(metadata.getCatalogs())).contains("SNOWTAG");
    assertThat(rows(metadata.getSchemas("SNOWTAG", schema))).containsExactly(schema + "|SNOWTAG");
    assertThat(rows(metadata.getTables("SNOWTAG", schema, "%", null), "TABLE_NAME", "TABLE_TYPE"))
        .containsExactlyInAnyOrder("CHEAP|VIEW", "ORDER_LINE|TABLE", "ORDERXLINE|TABLE");
    assertThat(
            rows(
                metadata.getTables("SNOWTAG", schema, "ORDER\\_LINE", new String[] {"TABLE"}),
                "TABLE_NAME"))
        .containsExactly("ORDER_LINE");
    assertThat(
            rows(
                metadata.getColumns("SNOWTAG", schema, "ORDER\\_LINE", "%"),
                "COLUMN_NAME",
                "TYPE_NAME",
                "COLUMN_SIZE",
                "IS_NULLABLE"))
        .containsExactly("ID|NUMBER|38|NO", "PRICE|NUMBER|9|NO", "NOTE|VARCHAR|20|YES");
    assertThat(rows(metadata.getPrimaryKeys("SNOWTAG", schema, "ORDER_LINE"), "COLUMN_NAME"))
        .containsExactly("ID");
    assertThat(rows(metadata.getTables("NOWHERE", schema, "%", null))).isEmpty();
    assertThat(rows(connection, "describe table order_line").get(1))
        .startsWith("PRICE|NUMBER(9,2)|COLUMN|N|");
    assertThat(
            rows(
                connection,
                """
            select column_name, data_type from information_schema.columns
            where table_schema = current_schema() and table_name = 'ORDER_LINE' order by ordinal_position
            """))
        .containsExactly("ID|NUMBER", "PRICE|NUMBER", "NOTE|TEXT");
  }

  private static String shownTag(Connection session) throws SQLException {
    try (Statement statement = session.createStatement()) {
      return rows(statement.executeQuery("show parameters like 'query_tag'"), "value", "level")
          .get(0);
    }
  }
}
