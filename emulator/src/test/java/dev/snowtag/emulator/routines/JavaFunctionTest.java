package dev.snowtag.emulator.routines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaFunctionTest {
  @AutoClose private Client client;

  @BeforeEach
  void connect() throws SQLException {
    client = new Client();
  }

  private void create(String head, String method) throws SQLException {
    client.run(
        "CREATE %s LANGUAGE JAVA RUNTIME_VERSION = '17' HANDLER = 'H.f' AS $$ class H { %s } $$"
            .formatted(head, method));
  }

  @Test
  void overloadsArePickedByTypeAndDroppedBySignature() throws SQLException {
    create(
        "FUNCTION f(n INT) RETURNS VARCHAR", "public static String f(int n) { return \"int\"; }");
    create(
        "FUNCTION f(s TEXT) RETURNS VARCHAR STRICT",
        "public String f(String s) { return \"text\"; }");

    assertThat(client.run("SELECT f(1), f('1'), f(NULL::TEXT)")).containsExactly("int,text,null");
    assertThatThrownBy(() -> client.run("SELECT f(NULL::INT)"))
        .hasMessageContaining("N is NULL, which no Java int holds");
    assertThatThrownBy(() -> client.run("SELECT f(3000000000)")).hasMessageContaining("3000000000");
    client.run("DROP FUNCTION f(NUMBER)");
    assertThat(client.run("SELECT f(1)")).containsExactly("text");
    assertThat(client.run("SHOW USER FUNCTIONS"))
        .singleElement()
        .asString()
        .contains("F(VARCHAR) RETURN VARCHAR");
  }

  @Test
  void aHandlersDigitsAreKeptOrRefused() throws SQLException {
    create(
        "FUNCTION f(v VARIANT) RETURNS ARRAY",
        "public String f(String v) { return \"[\" + v + \",\" + v.length() + \"]\"; }");
    create(
        "FUNCTION g(n INT) RETURNS TIMESTAMP_NTZ",
        "public java.sql.Timestamp f(int n) { var t = new java.sql.Timestamp(0); t.setNanos(n); return t; }");

    assertThat(
            client.run(
                "SELECT v[0]::TEXT, v[1]::INT FROM (SELECT f(0.12345678901234567891::VARIANT) v)"))
        .containsExactly("0.12345678901234567891,22");
    assertThat(client.run("SELECT DATE_PART(NANOSECOND, g(5000))")).containsExactly("5000");
    assertThatThrownBy(() -> client.run("SELECT g(5001)"))
        .hasMessageContaining("holds microseconds");
  }

  @Test
  void temporaryFunctionHidesAPermanentOneFromItsSessionAlone() throws SQLException {
    create("FUNCTION f() RETURNS INT", "public int f() { return 1; }");
    create("TEMPORARY FUNCTION f() RETURNS INT", "public int f() { return 2; }");

    assertThat(client.run("SELECT f()")).containsExactly("2");
    try (Client other = new Client()) {
      assertThat(other.run("SELECT " + client.schema + ".f()")).containsExactly("1");
    }
    assertThatThrownBy(() -> create("FUNCTION f() RETURNS INT", ""))
        .hasMessageContaining("already exists");
  }

  @Test
  void functionWorksInGroupsViewsDefaultsAndMetadata() throws SQLException {
    create("FUNCTION f(n INT) RETURNS INT", "public long f(long n) { return n % 2; }");
    client.run("CREATE TABLE t (n INT DEFAULT f(5))");
    client.run("INSERT INTO t VALUES (DEFAULT), (3), (4)");
    client.run("CREATE VIEW v AS SELECT f(n) AS odd, COUNT(*) AS total FROM t GROUP BY f(n)");

    assertThat(client.run("SELECT * FROM v ORDER BY odd")).containsExactly("0,1", "1,2");
    assertThat(client.run("SELECT DISTINCT f(n) FROM t ORDER BY f(n) DESC"))
        .containsExactly("1", "0");
    assertThat(
            Client.rows(
                client.connection.getMetaData().getFunctions("SNOWTAG", client.schema, "%")))
        .singleElement()
        .asString()
        .contains(client.schema + ",F,");
  }

  @Test
  void semiStructuredValuesMapToArraysAndMaps() throws SQLException {
    create(
        "FUNCTION f(a ARRAY, o OBJECT, n ARRAY) RETURNS OBJECT",
        """
        public java.util.Map<String, String> f(String[] a, java.util.Map<String, String> o, int[] n) {
          o.put("a", String.join("|", a) + (n[0] + n[1]));
          return o;
        }""");

    assertThat(
            client.run(
                "SELECT TO_JSON(f(PARSE_JSON('[\"x\",1,null]')::ARRAY, {'z': [1]}, [1, 2]))"))
        .containsExactly("{\"a\":\"x|1|null3\",\"z\":\"[1]\"}");
  }

  @Test
  void manyRowsNeverShareAnInstanceBetweenThreads() throws SQLException {
    create(
        "FUNCTION f(n INT) RETURNS INT",
        "volatile long held; public long f(long n) { held = n; return held + n; }");
    client.run("CREATE TABLE t AS SELECT SEQ8() AS n FROM TABLE(GENERATOR(ROWCOUNT => 300000))");

    assertThat(client.run("SELECT COUNT(*) FROM t WHERE f(n) = 2 * n")).containsExactly("300000");
  }

  @Test
  void handlerSeesItsImportsAndNothingOfTheEmulator(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.resolve("word.txt"), "staged");
    client.run("CREATE STAGE s");
    client.run("PUT 'file://" + file + "' @s AUTO_COMPRESS = FALSE");
    create(
        "FUNCTION f() RETURNS TEXT IMPORTS = ('@s/word.txt') TARGET_PATH = '@s/h.jar'",
        """
        public String f() throws Exception {
          String folder = System.getProperty("com.snowflake.import_directory");
          return java.nio.file.Files.readString(java.nio.file.Path.of(folder + "word.txt"))
              + H.class.getResource("/dev/snowtag/emulator/Emulator.class");
        }""");
    String fromJar =
        "CREATE FUNCTION g() RETURNS TEXT LANGUAGE JAVA RUNTIME_VERSION = %s HANDLER = 'H.f'"
            + " IMPORTS = ('@s/word.txt', '@s/h.jar')";

    assertThatThrownBy(() -> client.run(fromJar.formatted(11))).hasMessageContaining("needs Java");
    client.run(fromJar.formatted(21));
    assertThat(client.run("SELECT f(), g()")).containsExactly("stagednull,stagednull");
    client.run("REMOVE @s/word.txt");
    assertThatThrownBy(() -> client.run("SELECT f()"))
        .hasMessageContaining("'@s/word.txt' was not found");
  }

  @Test
  void badDefinitionsAreRefusedByCause() {
    assertThatThrownBy(() -> create("FUNCTION f() RETURNS INT", "public int f() { return x; }"))
        .hasMessageContaining("cannot find symbol");
    assertThatThrownBy(
            () -> create("FUNCTION f(d DATE) RETURNS INT", "public int f(int d) { return d; }"))
        .hasMessageContaining("no public method f whose parameters suit F(DATE)");
    assertThatThrownBy(() -> create("FUNCTION f() RETURNS DATE", "public int f() { return 1; }"))
        .hasMessageContaining("cannot be made from the Java type int");
  }

  @Test
  void tableFunctionSeesPartitionsInOrder() throws SQLException {
    client.run(
        """
        CREATE FUNCTION sums(n INT) RETURNS TABLE (total INT) LANGUAGE JAVA RUNTIME_VERSION = '17'
        HANDLER = 'Sums' AS $$
        import java.util.stream.Stream;
        class Out { public long total; Out(long total) { this.total = total; } }
        class Sums {
          long total;
          public static Class<?> getOutputClass() { return Out.class; }
          public Stream<Out> process(long n) { return n == 0 ? Stream.empty() : Stream.of(new Out(total += n)); }
          public Stream<Out> endPartition() { return Stream.of(new Out(-total)); }
        }$$
        """);
    client.run(
        "CREATE TABLE t AS SELECT * FROM VALUES ('a', 1), (NULL, 5), ('a', 2), ('a', 0) v (k, n)");

    assertThat(client.run("SELECT * FROM TABLE(sums(4))")).containsExactlyInAnyOrder("4", "-4");
    assertThat(
            client.run(
                "SELECT t.*, s.total FROM t, TABLE(sums(n) OVER (PARTITION BY k ORDER BY n DESC)) s"))
        .containsExactlyInAnyOrder("a,2,2", "a,1,3", "a,null,-3", "null,5,5", "null,null,-5");
    assertThat(client.run("SELECT k, total FROM t JOIN TABLE(sums(t.n)) WHERE total < 0"))
        .containsExactly("null,-8");
    assertThat(client.run("SELECT * FROM (SELECT n FROM t WHERE n > 9), TABLE(sums(n))")).isEmpty();
  }
}
