package dev.snowtag.cli.doctor;

import static dev.snowtag.cli.doctor.ProbeSession.REQUEST_TAG;
import static dev.snowtag.cli.doctor.ProbeSession.whose;
import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.doctor.Probe.Answer;
import dev.snowtag.cli.doctor.Probe.Found;
import dev.snowtag.cli.doctor.Probe.Unsettled;
import dev.snowtag.cli.doctor.ProbeSession.Ran;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** What history says of tagged requests. */
final class HistoryProbes {
  private static final String INSIDE =
      "Inner statements may have either tag. The CLI finds their request by session and time.";
  private static final String TAG_THE_CHILDREN =
      "Give the agent children=session, or the CLI may count such statements as untagged.";

  static final List<Probe> ALL =
      List.of(
          new Probe("inside-script", HistoryProbes::insideScript, INSIDE, TAG_THE_CHILDREN),
          new Probe(
              "inside-callers-call",
              Probe.inScratch(session -> insideCall(session, "caller")),
              INSIDE,
              TAG_THE_CHILDREN),
          new Probe(
              "inside-owners-call",
              Probe.inScratch(session -> insideCall(session, "owner")),
              INSIDE,
              TAG_THE_CHILDREN),
          new Probe(
              "query-types",
              HistoryProbes::queryTypes,
              "The CLI tells requests, reads, changes and commits by these spellings.",
              "The CLI will miss such statements as parents, in counts of rows, and in advice. "
                  + Errors.REPORT),
          new Probe(
              "result-cache",
              Probe.inScratch(HistoryProbes::resultCache),
              "A tag does not stop a result from being reused.",
              "Tagged queries would miss the result cache and cost more. Run jobs that depend on it"
                  + " with a constant template, such as format={caller}, or enabled=false."));

  private HistoryProbes() {}

  private static Answer insideScript(ProbeSession session)
      throws SQLException, InterruptedException {
    String inner = "SELECT 1 AS inside_script";
    session.taggedScript(inner, "SELECT 2");
    return inside(session.history(), inner + "; SELECT 2", inner, "a multi-statement request");
  }

  private static Answer insideCall(ProbeSession session, String rights)
      throws SQLException, InterruptedException {
    String inner = "SELECT 1 AS inside_" + rights;
    String procedure = "snowtag_doctor_" + rights + "()";
    session.send(
        "CREATE TEMPORARY PROCEDURE %s RETURNS INT LANGUAGE SQL EXECUTE AS %s AS $$ BEGIN %s; RETURN 1; END $$"
            .formatted(procedure, rights, inner));
    session.tagged("CALL " + procedure);
    return inside(
        session.history(), "CALL " + procedure, inner, "a CALL with " + rights + "'s rights");
  }

  private static Answer inside(List<Ran> history, String outer, String inner, String request) {
    Optional<Ran> parent = find(history, outer).filter(ran -> ran.tag().equals(REQUEST_TAG));
    Optional<Ran> child = find(history, inner);
    if (parent.isEmpty()) {
      return new Found(false, "History does not have the tag of " + request + ".");
    } else if (child.isEmpty()) {
      return new Found(false, "The statements of " + request + " are not in its session.");
    }
    boolean enclosed = child.get().isInside(parent.get());
    return new Found(
        enclosed || child.get().tag().equals(REQUEST_TAG),
        "The statements of %s have %s, and lie %s its time."
            .formatted(request, whose(child.get().tag()), enclosed ? "within" : "outside"));
  }

  private static Answer queryTypes(ProbeSession session) throws SQLException, InterruptedException {
    Map<String, String> types = new LinkedHashMap<>();
    types.put("SELECT 1 AS typed", "SELECT");
    types.put(ProbeSession.SHOW_TAG, "SHOW");
    types.put("CALL SYSTEM$WAIT(0)", "CALL");
    types.put("COMMIT", "COMMIT");
    types.put("ROLLBACK", "ROLLBACK");
    if (session.inScratch()) {
      String table = "snowtag_doctor_types";
      types.put("CREATE TEMPORARY TABLE " + table + " AS SELECT 1 AS n", "CREATE_TABLE_AS_SELECT");
      types.put("DESCRIBE TABLE " + table, "DESCRIBE");
      types.put("INSERT INTO " + table + " VALUES (2)", "INSERT");
      types.put("UPDATE " + table + " SET n = 3 WHERE n = 2", "UPDATE");
      types.put(
          "MERGE INTO "
              + table
              + " t USING (SELECT 3 AS n) s ON t.n = s.n WHEN MATCHED THEN DELETE",
          "MERGE");
      types.put("DELETE FROM " + table, "DELETE");
    }
    for (String sql : types.keySet()) {
      session.send(sql);
    }
    session.taggedScript("SELECT 1 AS typed_script", "SELECT 2");
    types.put("SELECT 1 AS typed_script; SELECT 2", "MULTI_STATEMENT");

    List<Ran> history = session.history();
    String differences =
        types.entrySet().stream()
            .map(
                expected -> {
                  String type = find(history, expected.getKey()).map(Ran::type).orElse("missing");
                  return type.equals(expected.getValue())
                      ? ""
                      : expected.getValue() + " is " + type;
                })
            .filter(difference -> !difference.isEmpty())
            .collect(joining(", "));
    return differences.isEmpty()
        ? new Found(
            true, "QUERY_TYPE has " + String.join(", ", new TreeSet<>(types.values())) + ".")
        : new Found(false, "In QUERY_TYPE, " + differences + ".");
  }

  /** A reused result takes no warehouse. The repeat under one tag shows if any is reused. */
  private static Answer resultCache(ProbeSession session)
      throws SQLException, InterruptedException {
    session.send("CREATE TEMPORARY TABLE snowtag_doctor_cache AS SELECT 2 AS n UNION ALL SELECT 3");
    String sum = "SELECT SUM(n * n) FROM snowtag_doctor_cache";
    String first = session.send(sum).queryId();
    String repeat = session.send(sum).queryId();
    String retagged = session.tagged(sum).queryId();
    List<String> computed =
        session.history().stream().filter(Ran::usedWarehouse).map(Ran::id).toList();
    if (!computed.contains(first) || computed.contains(repeat)) {
      return new Unsettled(
          "History shows no reuse of a result, under the same tag either.",
          "Try again as a user whose USE_CACHED_RESULT is true.");
    }
    boolean reused = !computed.contains(retagged);
    return new Found(
        reused, "A result is %sreused under another tag.".formatted(reused ? "" : "not "));
  }

  private static Optional<Ran> find(List<Ran> history, String sql) {
    return history.stream().filter(ran -> ran.sql().equals(sql)).findFirst();
  }
}
