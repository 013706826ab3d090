package com.example.bench;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Scope;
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

  /** What the agent writes for {@link #query}, with another run. */
  private static final String TAG =
      "{\"snowtag\":1,\"app\":\"com.example.bench.JdbcWorker\",\"run\":\"20270102T144415Z-3f9a1c\","
          + "\"caller\":\"com.example.bench.JdbcWorker.query\",\"line\":60,"
          + "\"via\":\"JdbcWorker.queries < JdbcWorker.main\","
          + "\"trace_id\":\""
          + TRACE_ID
          + "\",\"span_id\":\""
          + SPAN_ID
          + "\"}";

  private final Connection connection;

  private JdbcWorker(Connection connection) {
    this.connection = connection;
  }

  public static void main(String[] args) throws Exception {
    JdbcWorker worker = new JdbcWorker(DriverManager.getConnection(args[0]));
    String megabyte = "select 1 where 'some' <> '" + "common item_names ".repeat(58_000) + "'";
    SpanContext span =
        SpanContext.create(TRACE_ID, SPAN_ID, TraceFlags.getSampled(), TraceState.getDefault());
    try (Scope traced = Span.wrap(span).makeCurrent()) {
      Worker.serve(
          Map.of(
              "select",
              count -> worker.queries(count, "select 1", null),
              "select-hand-tagged",
              count -> worker.queries(count, "select 1", TAG),
              "select-hand-tagged-after-walk",
              worker::queriesAfterWalks,
              "select-alter-session",
              worker::queriesBetweenAlters,
              "megabyte",
              count -> worker.queries(count, megabyte, null),
              "batch",
              worker::batch));
    }
  }

  private long queries(int count, String sql, @Nullable String tag) throws SQLException {
    for (int i = 0; i < count; i++) {
      query(sql, tag);
    }
    return count;
  }

  /** Less than it takes to learn the caller: a walk of the job's few frames that reads none. */
  private long queriesAfterWalks(int count) throws SQLException {
    for (int i = 0; i < count; i++) {
      StackWalker.getInstance().walk(frames -> frames);
      query("select 1", TAG);
    }
    return count;
  }

  private long queriesBetweenAlters(int count) throws SQLException {
    for (int i = 0; i < count; i++) {
      query("alter session set query_tag = '" + TAG + "'", null);
      query("select 1", null);
      query("alter session unset query_tag", null);
    }
    return count;
  }

  private void query(String sql, @Nullable String tag) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      if (tag != null) {
        statement.unwrap(SnowflakeStatement.class).setParameter("QUERY_TAG", tag);
      }
      statement.execute(sql);
    }
  }

  private long batch(int rows) throws SQLException {
    query("create or replace temporary table loaded (id int, name varchar)", null);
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
