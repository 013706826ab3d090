package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.result.DuckValues;
import dev.snowtag.emulator.internal.result.ResultFormat;
import dev.snowtag.emulator.internal.result.Rows;
import dev.snowtag.emulator.internal.result.RowsWriter;
import dev.snowtag.emulator.internal.sql.DuckErrors;
import dev.snowtag.emulator.internal.sql.SqlContext;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.functions.Functions;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import dev.snowtag.emulator.internal.stage.StageLocation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One statement on its way through the handlers, with all that they may use to run it. */
public final class Execution {
  private static final int MAX_NESTING = 32;

  private final Account account;
  private final Query query;
  private final StatementContext context;
  private final Map<String, Object> replyFields = new HashMap<>();
  private final List<Runnable> cleanups = new ArrayList<>();
  private StatementType type = StatementType.SELECT;
  private long rowsChanged = -1;
  private Duration wait = Duration.ZERO;

  Execution(Account account, Query query) {
    this.account = account;
    this.query = query;
    this.context = new StatementContext(this, query);
  }

  public Account account() {
    return account;
  }

  public Session session() {
    return query.session();
  }

  public Query query() {
    return query;
  }

  /** What the translator needs. */
  public SqlContext context() {
    return context;
  }

  /** Takes a dotted name, or IDENTIFIER of a string, a bind or a variable. */
  public ObjectName name(TokenCursor cursor) {
    return cursor.objectName(
        token -> {
          Value value =
              token.kind() == Token.Kind.BIND
                  ? context.bind(token.value())
                  : context.variable(token.value());
          if (value == null || !(value.constant() instanceof String text)) {
            throw SqlError.compilation(
                ErrorCode.IDENTIFIER_NOT_TEXT, "IDENTIFIER needs a value that is text.");
          }
          return new Token(Token.Kind.STRING, text, token.start(), token.end());
        });
  }

  /** Takes the name of an object in a schema, and completes it from the session. */
  public ObjectName qualifiedName(TokenCursor cursor) {
    return name(cursor).qualify(context.database(), context.schema());
  }

  /** Finds a place such as {@code @stage/path}. */
  public StageLocation stage(String location) {
    return session().stages().locate(location, session().user(), context);
  }

  /** Reads, seeing the session's pending changes. */
  public <T> T read(Duck.Work<T> work) throws SQLException, IOException {
    return session().transaction().read(query, null, work);
  }

  /**
   * Changes rows, all or none, in the session's transaction or in one of its own. The work may run
   * again, after a conflict or a later statement's failure, and must then give an equal result.
   */
  public <T> T write(Duck.Work<T> work) throws SQLException, IOException {
    return session().transaction().write(query, work);
  }

  /** Works outside any transaction, as DDL must. */
  public <T> T define(Duck.Work<T> work) throws SQLException, IOException {
    return session().transaction().outside(query, work);
  }

  /** The value of an expression without columns, as {@link DuckValues#read} gives it. */
  public @Nullable Object evaluate(Value value) {
    if (value.constant() != null || value.type().is(SqlType.Kind.NULL)) {
      return value.constant();
    }
    String sql =
        DuckValues.readable("SELECT " + value.sql(), List.of(new Column("", value.type())));
    try {
      return session()
          .transaction()
          .read(
              query,
              value.sql(),
              duck -> {
                try (ResultSet row = duck.executeQuery(sql)) {
                  row.next();
                  return Optional.ofNullable(DuckValues.read(row, 1, value.type()));
                }
              })
          .orElse(null);
    } catch (SQLException | IOException e) {
      throw explain(e);
    }
  }

  /** What an expression without columns is now, as a literal of its type. */
  public Value frozen(Value value) {
    Value literal = Value.of(evaluate(value));
    return Casts.cast(
        value.type().isSemiStructured() ? Functions.call("PARSE_JSON", literal) : literal,
        value.type());
  }

  /** Runs a DuckDB query whose columns have the storage of these. */
  public Rows select(String sql, List<Column> columns) throws SQLException, IOException {
    String readable = DuckValues.readable(sql, columns);
    return stream(sql, duck -> fetch(duck.executeQuery(readable), columns));
  }

  /** Reads a result of any size with this one query. If that fails, the work may run again. */
  public <T> T stream(String sql, Duck.Work<T> work) throws SQLException, IOException {
    Transaction transaction = session().transaction();
    try {
      return transaction.read(query, sql, new Duck.Streaming<>(work));
    } catch (SQLException e) {
      if (!String.valueOf(e.getMessage()).endsWith("Invalid result set")) {
        throw e;
      }
      // That is all DuckDB's driver says of a stream that fails early. Unstreamed, it says why.
      return transaction.read(query, sql, work);
    }
  }

  private Rows fetch(ResultSet row, List<Column> columns) throws SQLException, IOException {
    int limit = query.parameters().getInt(Parameter.ROWS_PER_RESULTSET);
    try (row;
        RowsWriter rows = new RowsWriter(columns, account.newFile())) {
      for (long count = 0; (limit == 0 || count < limit) && row.next(); count++) {
        query.checkCancelled();
        rows.add(row);
      }
      return rows.finish();
    }
  }

  /** A result of values of the classes that {@link DuckValues#read} names. */
  public Rows rows(
      List<Column> columns, Iterable<? extends List<? extends @Nullable Object>> values) {
    try (RowsWriter rows = new RowsWriter(columns, account.newFile())) {
      for (List<? extends @Nullable Object> row : values) {
        rows.add(row);
      }
      return rows.finish();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Lets this statement's SQL read rows that are not its result, and frees them afterwards. */
  public Relation relation(Rows rows) {
    afterwards(rows::discard);
    return rows.relation();
  }

  /** A command whose result is the one line of text that its action returns. */
  public Command status(StatementType statementType, String queryType, StatusAction action) {
    return new Command(
        statementType,
        queryType,
        Columns.STATUS,
        () -> rows(Columns.STATUS, List.of(List.of(action.run()))));
  }

  /** Runs a command and says how it went. */
  public interface StatusAction {
    String run() throws SQLException, IOException;
  }

  /** Frees something once neither this statement nor its transaction can need it. */
  public void afterwards(Runnable cleanup) {
    cleanups.add(cleanup);
  }

  /** Tells history how many rows were changed, in place of how many were returned. */
  public void changedRows(long count) {
    rowsChanged = count;
  }

  /** Adds a field to the reply's data. */
  public void reply(String field, Object value) {
    replyFields.put(field, value);
  }

  /** Makes the statement take at least this long to run. */
  public void waitFirst(Duration duration) {
    wait = duration.compareTo(wait) > 0 ? duration : wait;
  }

  /** Runs a statement inside this one, under the session's tag, with its own row in history. */
  public Outcome runChild(String sql, Bindings bindings) {
    return account.submit(session(), query.request().child(sql, bindings), query).await();
  }

  /**
   * A connection to this statement's own session, for a procedure. Its statements run inside this
   * one, closing it leaves the session open, and it stops working when this statement ends.
   */
  public Connection connectInSession() throws SQLException {
    return Drivers.connect(account.jdbcUrl(session().user(), account.logins().invite(query)));
  }

  void start() {
    try {
      try {
        query.applyRequestParameters();
      } finally {
        account.handlers().forEach(handler -> handler.queryStarted(query));
      }
      if (query.request().async()) {
        session().remember(query.id());
        account.threads().execute(this::runToEnd);
        return;
      }
    } catch (RuntimeException refusal) {
      end(null, explain(refusal));
      return;
    }
    runToEnd();
  }

  private void runToEnd() {
    Rows rows = null;
    SqlError error = null;
    try {
      rows = run();
    } catch (SQLException | IOException | RuntimeException | Error e) {
      // Whatever went wrong, the client is waiting to hear of it.
      error = explain(e);
    }
    end(rows, error);
  }

  private Rows run() throws SQLException, IOException {

    if (query.withAncestors().size() > MAX_NESTING) {
      throw SqlError.unsupported("statements nested more than " + MAX_NESTING + " deep");
    }
    TokenCursor cursor = new TokenCursor(query.request().sql());
    Command command =
        context
            .<Command>ask(
                handler -> {
                  cursor.reset(0);
                  return handler.parse(cursor, this);
                })
            .orElseThrow(cursor::unexpected);
    type = command.type();
    query.compiledAs(command.queryType());
    if (query.request().describeOnly()) {
      int binds = Bindings.countIn(cursor.sql());
      reply("numberOfBinds", binds);
      reply(
          "metaDataOfBinds",
          Collections.nCopies(binds, Columns.describe(new Column("", SqlType.VARCHAR))));
      return rows(command.columns(), List.of());
    }
    query.sleep(wait);
    query.checkCancelled();
    if (type == StatementType.DDL) {
      session().transaction().commit();
    }
    return command.action().run();
  }

  private void end(@Nullable Rows rows, @Nullable SqlError error) {
    Request request = query.request();
    Outcome outcome =
        new Outcome(
            query.id(),
            request.id(),
            session().id(),
            query.started(),
            Instant.now(),
            type,
            rows,
            resultFormat(),
            error,
            Map.copyOf(replyFields));
    try {
      query.end(outcome, rows == null ? 0 : rowsChanged >= 0 ? rowsChanged : rows.count());
      if (!request.async() && !request.internal() && type != StatementType.MULTI_STATEMENT) {
        session().remember(query.id());
      }
      if (type == StatementType.CALL) {
        account.logins().revoke(query);
      }
      account.handlers().forEach(handler -> handler.queryEnded(query));
      cleanups.forEach(session().transaction()::afterwards);
    } finally {
      account.queries().finish(outcome);
      query.publish(outcome);
    }
  }

  /** Snowflake has Arrow for queries alone: commands and changes answer in JSON. */
  private ResultFormat resultFormat() {
    Parameter parameter = Parameter.JDBC_QUERY_RESULT_FORMAT;
    if (query.parameters().level(parameter).isEmpty()) {
      return ResultFormat.EXACT_JSON;
    } else if (query.parameters().get(parameter).equalsIgnoreCase("JSON")) {
      return ResultFormat.JSON;
    }
    return type == StatementType.SELECT ? ResultFormat.ARROW : ResultFormat.EXACT_JSON;
  }

  private SqlError explain(Throwable failure) {
    SqlError cancellation = query.cancellation();
    if (cancellation != null) {
      return cancellation;
    } else if (failure instanceof SqlError error) {
      return error;
    } else if (failure instanceof SQLException duckError) {
      return DuckErrors.translate(duckError);
    }
    StackTraceElement[] frames = failure.getStackTrace();
    String place = frames.length == 0 ? "" : " at " + frames[0];
    return new SqlError(ErrorCode.INTERNAL, "SQL execution internal error:\n" + failure + place);
  }
}
