package dev.snowtag.emulator.routines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Aggregates, and the files, secrets and shapes that handlers work with. */
class HandlerRuntimeTest {
  @AutoClose private Client client;

  @BeforeEach
  void connect() throws SQLException {
    client = new Client();
  }

  private void create(String head, String handler, String members) throws SQLException {
    client.run(
        "CREATE %s LANGUAGE JAVA RUNTIME_VERSION = '17' HANDLER = '%s' AS $$ import com.snowflake.snowpark_java.types.*; public class H { %s } $$"
            .formatted(head, handler, members));
  }

  @Test
  void anAggregateSplitsEachGroupAndMergesItsStates() throws SQLException {
    create(
        "AGGREGATE FUNCTION total(n INT) RETURNS TEXT",
        "H",
        """
        public static class State implements java.io.Serializable { int sum, merges; transient int rows; }
        public State initialize() { return new State(); }
        public State accumulate(State s, Integer n) { s.sum += n == null ? 0 : n; s.rows++; return s; }
        public State merge(State a, State b) { a.sum += b.sum; a.merges++; return a; }
        public String finish(State s) { return s.sum + "/" + s.merges + "/" + s.rows; }
        """);
    client.run("CREATE TABLE t AS SELECT * FROM VALUES ('a', 1), ('a', 2), ('a', NULL), ('b', 5)");
    assertThat(client.run("SELECT column1, total(column2) FROM t GROUP BY ALL ORDER BY 1"))
        .containsExactly("a,3/1/0", "b,5/0/0");
    assertThat(client.run("SELECT column1 FROM t GROUP BY 1 HAVING total(column2) LIKE '5%'"))
        .containsExactly("b");
    assertThat(client.run("SELECT total(column2) FROM t WHERE false")).containsExactly("0/0/0");
    assertThatThrownBy(() -> client.run("SELECT total(column2) OVER () FROM t"))
        .hasMessageContaining("OVER for TOTAL");
  }

  @Test
  void aHandlerOpensOnlyTheFilesThatItIsGiven() throws SQLException {
    client.run("CREATE STAGE s");
    client.run(
        "COPY INTO @s/in/é.txt FROM (SELECT 'hello') FILE_FORMAT = (COMPRESSION = NONE) SINGLE = TRUE");
    create(
        "FUNCTION f(url TEXT, scoped BOOLEAN) RETURNS TEXT",
        "H.f",
        """
        public static String f(String url, boolean scoped) throws Exception {
          SnowflakeFile file = SnowflakeFile.newInstance(url, scoped);
          try (var in = file.getInputStream()) { return file.getSize() + new String(in.readAllBytes()).strip(); }
        }
        """);
    assertThat(
            client.run(
                "SELECT f(BUILD_SCOPED_FILE_URL(@s, 'in/é.txt'), true), f('@s/in/é.txt', false)"))
        .containsExactly("6hello,6hello");
    assertThatThrownBy(() -> client.run("SELECT f('@s/in/é.txt', true)"))
        .hasMessageContaining("not from BUILD_SCOPED_FILE_URL");
    assertThatThrownBy(() -> client.run("SELECT f(BUILD_SCOPED_FILE_URL('@s', '../x'), true)"))
        .hasMessageContaining("must stay inside the stage");
    assertThatThrownBy(() -> client.run("SELECT f('@s/nope', false)"))
        .hasMessageContaining("was not found");
  }

  @Test
  void aHandlerReadsOnlyTheSecretsThatItsClauseNames() throws SQLException {
    client.run("CREATE SECRET token TYPE = GENERIC_STRING SECRET_STRING = 'hush'");
    client.run("CREATE SECRET login TYPE = PASSWORD USERNAME = 'ann' PASSWORD = 'hush'");
    create(
        "FUNCTION f(name TEXT) RETURNS TEXT EXTERNAL_ACCESS_INTEGRATIONS = (web) SECRETS = ('t' = token)",
        "H.f",
        """
        public static String f(String name) {
          SnowflakeSecrets secrets = SnowflakeSecrets.newInstance();
          return secrets.getSecretType(name).equals("PASSWORD")
              ? secrets.getUsernamePassword(name).getUsername() : secrets.getGenericSecretString(name);
        }
        """);
    assertThat(client.run("SELECT f('t')")).containsExactly("hush");
    assertThatThrownBy(() -> client.run("SELECT f('l')")).hasMessageContaining("has no 'l'");
    client.run(
        "ALTER FUNCTION f(TEXT) SET EXTERNAL_ACCESS_INTEGRATIONS = (web), SECRETS = ('l' = login)");
    assertThat(client.run("SELECT f('l')")).containsExactly("ann");
    assertThat(
            client.run(
                "SELECT query_text FROM TABLE(information_schema.query_history_by_session())"))
        .anyMatch(text -> text.startsWith("CREATE SECRET token"))
        .noneMatch(text -> text.contains("hush"));
  }

  @Test
  void shapesCrossAsGeoJson() throws SQLException {
    create(
        "FUNCTION f(g GEOGRAPHY) RETURNS GEOMETRY",
        "H.f",
        "public static String f(String g) { return g.replace('1', '7'); }");
    try (Statement statement = client.connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                "SELECT f(g), g FROM (SELECT TO_GEOGRAPHY('{\"type\":\"Point\",\"coordinates\":[1,2.5]}') g)")) {
      assertThat(row.getMetaData().getColumnTypeName(1)).isEqualTo("GEOMETRY");
      assertThat(row.getMetaData().getColumnTypeName(2)).isEqualTo("GEOGRAPHY");
      assertThat(Client.rows(row).get(0))
          .isEqualToIgnoringWhitespace(
              "{\"coordinates\":[7,2.5],\"type\":\"Point\"},{\"coordinates\":[1,2.5],\"type\":\"Point\"}");
    }
  }

  @Test
  void aProcedureCannotRunTwoQueriesAtOnce() throws SQLException {
    create(
        "PROCEDURE p() RETURNS TEXT PACKAGES = ('com.snowflake:snowpark:latest')",
        "H.run",
        """
        public String run(com.snowflake.snowpark_java.Session session) throws Exception {
          var outcomes = new java.util.concurrent.LinkedBlockingQueue<String>();
          for (int i = 0; i < 2; i++) {
            new Thread(() -> {
              try { session.jdbcConnection().createStatement().execute("CALL SYSTEM$WAIT(5)"); outcomes.add("ran"); }
              catch (Exception e) { outcomes.add(e.getMessage()); }
            }).start();
          }
          return outcomes.take();
        }
        """);
    assertThat(client.run("CALL p()").get(0)).contains("cannot run queries from several threads");
  }
}
