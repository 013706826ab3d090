package com.example.bench;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Scope;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import net.snowflake.client.api.statement.SnowflakeStatement;
import org.jspecify.annotations.Nullable;

/** Plain JDBC work under a span, and the two ways to tag it by hand. */
public final class JdbcWorker {
  public static final String TRACE_ID = "4bf92f3577b34da6a3ce929d0e0e4736";

  private static final String SPAN_ID = "00f067aa0ba902b7";

  /** What the agent wrote for the same work. */
  private static final String TAG = System.getProperty("tag", "{\"job\":\"orders\"}");

  /** With these, the job's own frames and the driver's, a stack is 100 frames deep. */
  private static final int SERVER_FRAMES = 41;

  private static final int ORM_FRAMES = 40;

  private final Connection connection;
  private final Requests requests = new Requests();

  private JdbcWorker(Connection connection) throws IOException {
    this.connection = connection;
  }

  public static void main(String[] args) throws Exception {
    JdbcWorker worker = new JdbcWorker(DriverManager.getConnection(args[0]));
    String megabyte = "select 1 where 'some' <> '" + "common item_names ".repeat(58_000) + "'";
    try (Scope traced = span().makeCurrent()) {
      Worker.serve(
          Map.of(
              "select",
              count -> worker.queries(count, "select 1"),
              "deep",
              count -> worker.request(count, null, false),
              "deep-hand-tagged",
              count -> worker.request(count, TAG, false),
              "deep-hand-tagged-after-throwable",
              count -> worker.request(count, TAG, true),
              "select-alter-session",
              worker::queriesBetweenAlters,
              "megabyte",
              count -> worker.queries(count, megabyte),
              "batch",
              worker::batch));
    }
  }

  static Span span() {
    return Span.wrap(
        SpanContext.create(TRACE_ID, SPAN_ID, TraceFlags.getSampled(), TraceState.getDefault()));
  }

  /** A server calls the job's code, which calls an ORM. Each statement is in a new request. */
  private long request(int count, @Nullable String tag, boolean notesStack) throws IOException {
    for (int i = 0; i < count; i++) {
      requests.serve(
          exchange -> {
            try {
              Framework.under(SERVER_FRAMES, () -> handle(tag, notesStack));
            } catch (SQLException failure) {
              throw new IOException(failure);
            }
          });
    }
    return count;
  }

  private void handle(@Nullable String tag, boolean notesStack) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      if (tag != null) {
        statement.unwrap(SnowflakeStatement.class).setParameter("QUERY_TAG", tag);
      }
      Framework.under(ORM_FRAMES, Framework.executing(statement, "select 1", notesStack));
    }
  }

  private long queries(int count, String sql) throws SQLException {
    for (int i = 0; i < count; i++) {
      query(sql);
    }
    return count;
  }

  private long queriesBetweenAlters(int count) throws SQLException {
    for (int i = 0; i < count; i++) {
      query("alter session set query_tag = '" + TAG + "'");
      query("select 1");
      query("alter session unset query_tag");
    }
    return count;
  }

  private void query(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private long batch(int rows) throws SQLException {
    query("create or replace temporary table loaded (id int, name varchar)");
    try (PreparedStatement insert =
        connection.prepareStatement("insert into loaded values (?, ?)")) {
      for (int id = 0; id < rows; id++) {
        insert.setInt(1, id);
        insert.setString(2, "name " + id);
        insert.addBatch();
      }
      return insert.executeBatch().length;
    }
  }
}
