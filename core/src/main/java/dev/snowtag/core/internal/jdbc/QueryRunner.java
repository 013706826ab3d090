package dev.snowtag.core.internal.jdbc;

import dev.snowtag.core.internal.compile.Catalog;
import dev.snowtag.core.internal.compile.ColumnException;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.sql.SqlText;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.internal.text.Temporals;
import dev.snowtag.core.types.StructType;
import dev.snowtag.core.types.Variant;
import dev.snowtag.tagging.DriverInterfaces;
import dev.snowtag.tagging.JdbcTagger;
import dev.snowtag.tags.internal.context.Action;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one way from a session to Snowflake. It tags each statement and explains each failure. */
public final class QueryRunner implements Catalog {

  private static final ThreadLocal<Boolean> IN_ACTION = new ThreadLocal<>();
  private static final boolean CAN_TRACE = canTrace();

  private final Connection connection;
  private final JdbcTagger tagger;

  /** Null inside Snowflake, whose own driver needs no asking. */
  private final @Nullable ResultFormat format;

  private final Errors errors;
  private final TemporaryObjects temporaryObjects = new TemporaryObjects(this);
  private @Nullable Connection followed;
  private volatile @Nullable Thread onlyThread;
  private volatile int timeoutSeconds;
  private volatile boolean closed;

  /** A use of a statement that is ready to run. */
  @FunctionalInterface
  private interface Use<T> {
    T apply(Statement statement) throws SQLException;
  }

  QueryRunner(
      Connection connection, JdbcTagger tagger, @Nullable ResultFormat format, Errors errors) {
    this.errors = errors;
    this.connection = connection;
    this.tagger = tagger;
    this.format = format;
  }

  public Connection connection() {
    return connection;
  }

  public Errors errors() {
    return errors;
  }

  public TemporaryObjects temporaryObjects() {
    return temporaryObjects;
  }

  /** The quoted name of the current database. */
  public Optional<String> currentDatabase() {
    return Optional.ofNullable(ask(connection::getCatalog)).map(Identifiers::quote);
  }

  /** The quoted name of the current schema. */
  public Optional<String> currentSchema() {
    return Optional.ofNullable(ask(connection::getSchema)).map(Identifiers::quote);
  }

  public Optional<String> qualifiedSchema() {
    return currentDatabase()
        .flatMap(database -> currentSchema().map(schema -> database + "." + schema));
  }

  /** For what the driver knows without a request. */
  public <T extends @Nullable Object> T ask(JdbcTagger.SqlCall<T> question) {
    try {
      return question.call();
    } catch (SQLException failure) {
      throw errors.of(String.valueOf(failure.getMessage()), failure);
    }
  }

  /** The connection, for the program's own statements. */
  public synchronized Connection followedConnection() {
    if (followed == null) {
      followed = FollowedConnection.of(connection, tagger);
    }
    return followed;
  }

  void confineToThisThread() {
    onlyThread = Thread.currentThread();
  }

  void setTimeout(int seconds) {
    timeoutSeconds = seconds;
  }

  /** Refuses all further statements. */
  public void close() {
    closed = true;
  }

  /** Does work whose statements share a name, an ID and a span. An outer action wins. */
  public <T extends @Nullable Object> T action(String name, Supplier<T> work) {
    if (IN_ACTION.get() != null) {
      return work.get();
    }
    IN_ACTION.set(true);
    try (Action ignored = Action.open(name)) {
      return CAN_TRACE ? Spans.trace(name, work) : work.get();
    } catch (ColumnException mistake) {
      throw errors.of(String.valueOf(mistake.getMessage()), null);
    } finally {
      IN_ACTION.remove();
    }
  }

  /** As {@link #action}, for work that has no result. */
  public void perform(String name, Runnable work) {
    action(
        name,
        () -> {
          work.run();
          return true;
        });
  }

  public void execute(String sql) {
    execute(Sql.of(sql));
  }

  public void execute(Sql sql) {
    open(sql).close();
  }

  public List<ReportRow> report(String sql) {
    return open(Sql.of(sql)).readReport();
  }

  /** Runs a statement. The caller reads the cursor to its end, or closes it. */
  public RowCursor open(Sql sql) {
    return use(
        sql,
        false,
        statement -> {
          ResultSet results =
              tagger.run(
                  statement,
                  sql.text(),
                  () ->
                      statement instanceof PreparedStatement prepared
                          ? prepared.executeQuery()
                          : statement.executeQuery(sql.text()));
          return new RowCursor(statement, results, sql, format, errors);
        });
  }

  /** Starts a statement, and gives its query ID. */
  public String submit(Sql sql) {
    return use(
        sql,
        false,
        statement -> {
          try (statement) {
            return tagger.submit(
                statement, sql.text(), () -> DriverApi.submit(statement, sql.text()));
          }
        });
  }

  @Override
  public StructType describe(Sql sql) {
    if (!sql.binds().isEmpty() && SqlText.isQuery(sql.text())) {
      // The driver describes without the values, on which the types depend.
      String query = "SELECT * FROM (" + SqlText.embeddable(sql.text()) + ") LIMIT 0";
      return run(new Sql(query, sql.binds(), sql.origins())).schema();
    }
    return use(
        sql,
        true,
        statement -> {
          try (PreparedStatement prepared = (PreparedStatement) statement) {
            return RowReader.schema(tagger.describe(prepared, sql.text(), prepared::getMetaData));
          }
        });
  }

  @Override
  public Result run(Sql sql) {
    try (RowCursor cursor = open(sql)) {
      return new Result(cursor.queryId(), cursor.schema());
    }
  }

  /** Closes the statement if the use fails. Otherwise that is left to the use. */
  private <T> T use(Sql sql, boolean prepare, Use<T> use) {
    if (closed) {
      throw new IllegalStateException("This session is closed.");
    } else if (onlyThread != null && !onlyThread.equals(Thread.currentThread())) {
      throw new IllegalStateException(
          "Snowflake lets a procedure send queries only from the thread that it was called on.");
    }
    Statement statement = null;
    try {
      statement =
          prepare || !sql.binds().isEmpty()
              ? connection.prepareStatement(sql.text())
              : connection.createStatement();
      for (int i = 0; i < sql.binds().size(); i++) {
        ((PreparedStatement) statement).setObject(i + 1, bindable(sql.binds().get(i)));
      }
      if (timeoutSeconds > 0) {
        statement.setQueryTimeout(timeoutSeconds);
      }
      if (format != null) {
        DriverInterfaces.setParameter(statement, ResultFormat.PARAMETER, format.name());
      }
      T result = use.apply(statement);
      statement = null;
      return result;
    } catch (SQLException failure) {
      throw errors.of(failure, sql);
    } finally {
      if (statement != null) {
        closeQuietly(statement);
      }
    }
  }

  /** The driver takes no variant and no {@code java.time}; Snowflake converts their text. */
  private static @Nullable Object bindable(@Nullable Object value) {
    if (value instanceof Variant variant) {
      return variant.asJsonString();
    }
    String text = value instanceof Temporal ? Temporals.formatAny(value) : null;
    return text != null ? text : value;
  }

  static void closeQuietly(Statement statement) {
    try {
      statement.close();
    } catch (SQLException ignored) {
      // Closing only frees memory here, and must not hide the statement's outcome.
    }
  }

  /** A stored procedure may lack the API, and an application may hold it at an old version. */
  private static boolean canTrace() {
    try {
      return Class.forName("io.opentelemetry.api.GlobalOpenTelemetry").getMethod("getOrNoop")
          != null;
    } catch (ReflectiveOperationException | LinkageError absent) {
      return false;
    }
  }
}
