package dev.snowtag.cli.doctor;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.doctor.Probe.Answer;
import dev.snowtag.cli.doctor.Probe.Found;
import dev.snowtag.cli.doctor.Requests.Reply;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** What {@code core} relies on to keep values exact, and to run inside a procedure. */
final class ValueProbes {
  private static final String FORMAT = "JDBC_QUERY_RESULT_FORMAT";
  private static final String ONLY_CORE = "The agent and the CLI are not affected. ";

  /** Each needs 16 or 17 digits. */
  private static final List<Double> DOUBLES =
      List.of(0.1 + 0.2, -1.0 / 3, Math.PI * 1e300, Math.E * 1e-300);

  static final List<Probe> ALL =
      List.of(
          new Probe(
              "exact-doubles",
              ValueProbes::exactDoubles,
              "Arrow is exact, so core asks for it.",
              ONLY_CORE + "In core, cast doubles to a decimal before you collect them."),
          new Probe(
              "request-format",
              ValueProbes::requestFormat,
              "A request's format wins, so core sets none on the session.",
              ONLY_CORE + "Give core's login " + FORMAT + "=ARROW."),
          new Probe(
              "double-text",
              ValueProbes::doubleText,
              "A format of 17 digits is exact, so core unloads doubles with it.",
              ONLY_CORE + "In core, write doubles to Parquet, not to CSV or JSON."),
          new Probe(
              "row-guard",
              ValueProbes::rowGuard,
              "Only a bad row trips such a cast, so core guards inferred columns with it.",
              ONLY_CORE + "In core, create tables with declared types before you append to them."),
          new Probe(
              "procedure-connection",
              Probe.inScratch(ValueProbes::procedureConnection),
              "jdbcConnection() works in a procedure, though unsupported there. core runs on it.",
              ONLY_CORE + "Do not register stored procedures with core."));

  private ValueProbes() {}

  private static Answer exactDoubles(ProbeSession session) throws SQLException {
    boolean json = isExact(session.send(select(x -> x)));
    session.send("ALTER SESSION SET " + FORMAT + " = 'ARROW'");
    boolean arrow = isExact(session.send(select(x -> x)));
    return new Found(
        arrow,
        "Doubles are %s in Arrow, and %s in JSON."
            .formatted(arrow ? "exact" : "cut", json ? "exact" : "cut"));
  }

  private static Answer requestFormat(ProbeSession session) throws SQLException {
    if (!isExact(session.send(select(x -> x), FORMAT, "ARROW"))) {
      return new Found(false, "A request for Arrow gets cut doubles where the session has JSON.");
    }
    String after = ProbeSession.shown(session.send("SHOW PARAMETERS LIKE '" + FORMAT + "'"));
    return after.equalsIgnoreCase("JSON")
        ? new Found(true, "A request's result format wins over the session's, and leaves it.")
        : new Found(false, "A request's result format stays on the session.");
  }

  private static Answer doubleText(ProbeSession session) throws SQLException {
    boolean exact =
        isExact(session.send(select(x -> "TO_VARCHAR(" + x + ", 'FM0.0000000000000000EE')")));
    return new Found(
        exact,
        "TO_VARCHAR with a 17-digit format %s a double's true digits."
            .formatted(exact ? "gives" : "does not give"));
  }

  private static Answer rowGuard(ProbeSession session) throws SQLException {
    if (trips(session, 2)) {
      return new Found(false, "A bad cast in a branch of IFF fails though no row takes it.");
    }
    return trips(session, 1)
        ? new Found(true, "A bad cast in a branch of IFF fails only at a row that takes it.")
        : new Found(false, "A bad cast in a branch of IFF passes at a row that takes it.");
  }

  private static boolean trips(ProbeSession session, int most) throws SQLException {
    try {
      // Generated rows, so that the condition is not worked out while compiling.
      session.send(
          """
          SELECT SUM(CASE WHEN CAST(IFF(n > %d, 'reason', '1') AS INT) = 1 THEN n END)
          FROM (SELECT ROW_NUMBER() OVER (ORDER BY SEQ4()) AS n FROM TABLE(GENERATOR(ROWCOUNT => 2)))"""
              .formatted(most));
      return false;
    } catch (SQLException e) {
      if (String.valueOf(e.getMessage()).contains("'reason'")) {
        return true;
      }
      throw e;
    }
  }

  private static Answer procedureConnection(ProbeSession session) throws SQLException {
    session.send(
        """
        CREATE TEMPORARY PROCEDURE snowtag_doctor_java() RETURNS INT LANGUAGE JAVA
        RUNTIME_VERSION = '17' PACKAGES = ('com.snowflake:snowpark:latest')
        HANDLER = 'Probe.run' EXECUTE AS CALLER AS $$
          class Probe {
            public static int run(com.snowflake.snowpark_java.Session session) throws Exception {
              try (java.sql.Statement statement = session.jdbcConnection().createStatement();
                  java.sql.ResultSet rows = statement.executeQuery("SELECT 6 * 7")) {
                return rows.next() ? rows.getInt(1) : 0;
              }
            }
          }
        $$""");
    boolean works = session.tagged("CALL snowtag_doctor_java()").value().equals("42");
    return new Found(
        works,
        "A Java procedure's jdbcConnection() %s.".formatted(works ? "works" : "gives wrong rows"));
  }

  private static String select(UnaryOperator<String> expression) {
    return DOUBLES.stream()
        .map(value -> expression.apply("'" + value + "'::DOUBLE"))
        .collect(joining(", ", "SELECT ", ""));
  }

  private static boolean isExact(Reply reply) {
    List<String> row = reply.rows().get(0);
    try {
      return IntStream.range(0, DOUBLES.size())
          .allMatch(i -> DOUBLES.get(i).equals(Double.valueOf(row.get(i))));
    } catch (NumberFormatException notANumber) {
      return false;
    }
  }
}
