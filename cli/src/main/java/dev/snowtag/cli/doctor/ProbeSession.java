package dev.snowtag.cli.doctor;

import static dev.snowtag.cli.source.Sql.epochMillis;
import static dev.snowtag.cli.source.Sql.literal;

import dev.snowtag.cli.doctor.Requests.Reply;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** The session on which probes run, one after another. */
final class ProbeSession {
  static final String SESSION_TAG = tag("session");
  static final String REQUEST_TAG = tag("request");
  static final String SHOW_TAG = "SHOW PARAMETERS LIKE 'QUERY_TAG'";

  private static final int HISTORY_TRIES = 6;
  private static final long HISTORY_PAUSE_MS = 500;

  /** A statement of this session, as history has it. */
  record Ran(
      String id,
      String sql,
      String tag,
      String type,
      boolean usedWarehouse,
      long startMs,
      long endMs) {
    boolean isInside(Ran request) {
      return !id.equals(request.id) && startMs >= request.startMs && endMs <= request.endMs;
    }
  }

  private final Requests requests;
  private final String firstId;
  private boolean inScratch;

  /** Starts as the agent does, with a look-up of the tag. */
  ProbeSession(Requests requests) throws SQLException {
    this.requests = requests;
    firstId = send(SHOW_TAG).queryId();
  }

  /** Like the CLI's own, it has no run, and so is in no answer about jobs. */
  static String tag(String name) {
    return "{\"snowtag\":1,\"app\":\"snowtag\",\"doctor\":\"" + name + "\"}";
  }

  static String setTag(String tag) {
    return "ALTER SESSION SET QUERY_TAG = " + literal(tag);
  }

  /** A tag in words, since one that is not a probe's may be private. */
  static String whose(String tag) {
    if (tag.equals(SESSION_TAG)) {
      return "the session's tag";
    }
    return tag.equals(REQUEST_TAG) ? "the request's tag" : tag.isEmpty() ? "no tag" : "another tag";
  }

  String firstId() {
    return firstId;
  }

  boolean inScratch() {
    return inScratch;
  }

  void useScratch(String schema) throws SQLException {
    tagged("USE SCHEMA " + schema);
    inScratch = true;
  }

  /** Undoes what the probe before may have set. */
  void reset() throws SQLException {
    send(setTag(SESSION_TAG) + ", JDBC_QUERY_RESULT_FORMAT = 'JSON'");
  }

  Reply send(String sql) throws SQLException {
    return requests.send(sql, Map.of());
  }

  Reply send(String sql, String parameter, String value) throws SQLException {
    return requests.send(sql, Map.of(parameter, value));
  }

  Reply tagged(String sql) throws SQLException {
    return send(sql, "QUERY_TAG", REQUEST_TAG);
  }

  void taggedScript(String... statements) throws SQLException {
    requests.send(
        String.join("; ", statements),
        Map.of("QUERY_TAG", REQUEST_TAG, "MULTI_STATEMENT_COUNT", statements.length));
  }

  String sessionTag() throws SQLException {
    return shown(send(SHOW_TAG));
  }

  /** The value in a result of {@code SHOW PARAMETERS}. */
  static String shown(Reply reply) {
    return reply.rows().get(0).get(1);
  }

  /** What this session has run, once history has caught up with it. */
  List<Ran> history() throws SQLException, InterruptedException {
    Reply last = send("SELECT CURRENT_DATABASE()");
    String sql =
        """
        SELECT query_id, query_text, query_tag, query_type, warehouse_size, %s, %s
        FROM TABLE(%sINFORMATION_SCHEMA.QUERY_HISTORY_BY_SESSION(RESULT_LIMIT => 1000))
        WHERE end_time >= start_time ORDER BY start_time DESC"""
            .formatted(
                epochMillis("start_time"),
                epochMillis("end_time"),
                last.value().isEmpty() ? "SNOWFLAKE." : "");
    for (int tries = 0; tries < HISTORY_TRIES; tries++) {
      List<Ran> history = send(sql).rows().stream().map(ProbeSession::ran).toList();
      if (history.stream().anyMatch(ran -> ran.id().equals(last.queryId()))) {
        return history;
      }
      Thread.sleep(HISTORY_PAUSE_MS);
    }
    throw new SQLException("INFORMATION_SCHEMA does not show this session's queries.");
  }

  private static Ran ran(List<String> row) {
    return new Ran(
        row.get(0),
        row.get(1).strip().replaceFirst(";$", ""),
        row.get(2),
        row.get(3),
        !row.get(4).isEmpty(),
        Long.parseLong(row.get(5)),
        Long.parseLong(row.get(6)));
  }
}
