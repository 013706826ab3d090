package dev.snowtag.core;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.Exprs;
import dev.snowtag.core.internal.jdbc.DriverApi;
import dev.snowtag.core.internal.jdbc.Login;
import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.jdbc.SessionTags;
import dev.snowtag.core.internal.loading.LocalData;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.plan.Step;
import dev.snowtag.core.internal.routines.Routines;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.sql.SqlText;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.types.StructType;
import dev.snowtag.sqltext.SqlStrings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A connection to Snowflake, and the start of every DataFrame. Thread-safe. */
public final class Session implements AutoCloseable {
  /** The open sessions, each with its place in the order of their making. */
  private static final Map<Session, Long> OPEN = new WeakHashMap<>();

  private static final AtomicLong MADE = new AtomicLong();

  private final QueryRunner runner;
  private final boolean ownsConnection;
  private final Routines routines;
  private final AtomicBoolean closed = new AtomicBoolean();
  private final Optional<String> defaultDatabase;
  private final Optional<String> defaultSchema;

  Session(QueryRunner runner, boolean ownsConnection) {
    this.runner = runner;
    this.ownsConnection = ownsConnection;
    this.routines = new Routines(runner);
    this.defaultDatabase = getCurrentDatabase();
    this.defaultSchema = getCurrentSchema();
    synchronized (OPEN) {
      OPEN.put(this, MADE.incrementAndGet());
    }
  }

  public static SessionBuilder builder() {
    return new SessionBuilder();
  }

  /** A session on the connection that Snowflake gives to a stored procedure. */
  static Session forProcedure(Connection connection) {
    return new Session(Login.inProcedure(connection, QueryException.ERRORS), false);
  }

  static Optional<Session> newest() {
    synchronized (OPEN) {
      return OPEN.entrySet().stream()
          .max(Comparator.comparing(Map.Entry::getValue))
          .map(Map.Entry::getKey);
    }
  }

  QueryRunner runner() {
    return runner;
  }

  /** Any statement. It runs with each action on the DataFrame, and not before. */
  public DataFrame sql(String query) {
    return statement(Sql.of(query));
  }

  /** A statement with a value for each of its {@code ?} marks. */
  public DataFrame sql(String query, @Nullable Object @Nullable ... params) {
    // A lone null arrives as no array at all.
    @Nullable Object[] values = params == null ? new Object[1] : params.clone();
    return statement(new Sql(query, Arrays.asList(values), Map.of()));
  }

  private DataFrame statement(Sql sql) {
    Step step = SqlText.isQuery(sql.text()) ? new Step.Select(sql) : new Step.Command(sql);
    return new DataFrame(this, Plan.of(step));
  }

  /** A table or view, by a name such as {@code orders} or {@code sales.public."Orders"}. */
  public Updatable table(String name) {
    return new Updatable(this, Plan.of(new Step.Table(Identifiers.objectName(name))));
  }

  public Updatable table(String[] multipartIdentifier) {
    return table(String.join(".", multipartIdentifier));
  }

  /** The column {@code ID}, from 0 up to but not including {@code end}. */
  public DataFrame range(long end) {
    return range(0, end);
  }

  public DataFrame range(long start, long end) {
    return range(start, end, 1);
  }

  public DataFrame range(long start, long end, long step) {
    if (step == 0) {
      throw new IllegalArgumentException("The step of a range cannot be 0.");
    }
    long rows =
        BigDecimal.valueOf(end)
            .subtract(BigDecimal.valueOf(start))
            .divide(BigDecimal.valueOf(step), RoundingMode.CEILING)
            .max(BigDecimal.ZERO)
            .longValueExact();
    // SEQ8 alone may leave gaps.
    Column position =
        Functions.row_number().over(Window.orderBy(Functions.varying("seq8"))).minus(Column.of(1));
    return generator(rows, position.multiply(Column.of(step)).plus(Column.of(start)).as("id"));
  }

  /** Rows that are made from nothing, by functions such as {@code seq8} and {@code uniform}. */
  public DataFrame generator(long rowCount, Column... columns) {
    if (rowCount < 0) {
      throw new IllegalArgumentException("A generator cannot make " + rowCount + " rows.");
    }
    return new DataFrame(this, Plan.of(new Step.Generate(rowCount))).select(columns);
  }

  public DataFrame tableFunction(TableFunction func, Column... args) {
    return tableFunction(func.call(args));
  }

  public DataFrame tableFunction(TableFunction func, Map<String, Column> args) {
    return tableFunction(func.call(args));
  }

  /** A table function's rows. If it takes a DataFrame's column, it is called for each row. */
  public DataFrame tableFunction(Column func) {
    Expr call = TableFunction.callOf(func);
    List<Plan> sources = new ArrayList<>();
    for (ColumnRef column : Exprs.columns(call)) {
      if (column.source() instanceof Plan source && !sources.contains(source)) {
        sources.add(source);
      }
    }
    if (sources.size() > 1) {
      throw new IllegalArgumentException(
          "A table function takes the columns of one DataFrame. Join them first.");
    }
    return sources.isEmpty()
        ? TableFunction.alone(this, func)
        : new DataFrame(this, sources.get(0)).select(func);
  }

  /** A row for each member of an array or object. */
  public DataFrame flatten(Column input) {
    return tableFunction(TableFunctions.flatten(input));
  }

  /** See {@link TableFunctions#flatten(Column, String, boolean, boolean, String)}. */
  public DataFrame flatten(
      Column input, String path, boolean outer, boolean recursive, String mode) {
    return tableFunction(TableFunctions.flatten(input, path, outer, recursive, mode));
  }

  /** Local rows. Few travel in the SQL; many are uploaded now, to a temporary table. */
  public DataFrame createDataFrame(Row[] data, StructType schema) {
    return new DataFrame(
        this,
        LocalData.plan(
            runner, Arrays.stream(data).map(Row::exactValues).iterator(), schema, false));
  }

  /** Local rows that need not fit in memory. They are all read now. */
  public DataFrame createDataFrame(Iterator<Row> data, StructType schema) {
    Stream<Row> rows =
        StreamSupport.stream(Spliterators.spliteratorUnknownSize(data, Spliterator.ORDERED), false);
    return new DataFrame(
        this, LocalData.plan(runner, rows.map(Row::exactValues).iterator(), schema, true));
  }

  /** Local records, with a column for each component: {@code orderId} becomes ORDER_ID. */
  public <R extends Record> DataFrame createDataFrame(Collection<R> records, Class<R> type) {
    return new DataFrame(this, LocalData.plan(runner, records, type));
  }

  /** Starts reading staged files. */
  public DataFrameReader read() {
    return new DataFrameReader(this);
  }

  /** Uploads and downloads. */
  public FileOperation file() {
    return new FileOperation(runner);
  }

  /** Registers scalar functions. */
  public UDFRegistration udf() {
    return new UDFRegistration(routines);
  }

  /** Registers table functions. */
  public UDTFRegistration udtf() {
    return new UDTFRegistration(routines);
  }

  /** Registers aggregate functions. */
  public UDAFRegistration udaf() {
    return new UDAFRegistration(routines);
  }

  /** Registers stored procedures. */
  public SProcRegistration sproc() {
    return new SProcRegistration(this, routines);
  }

  /** A procedure's result. Each action on the DataFrame calls it. */
  public DataFrame storedProcedure(String spName, @Nullable Object @Nullable ... args) {
    return sql(Routines.call(spName, args == null ? new Object[1] : args));
  }

  public DataFrame storedProcedure(StoredProcedure sp, @Nullable Object @Nullable ... args) {
    return storedProcedure(sp.sqlName(), args);
  }

  /** Gives later functions and procedures a jar, file or folder, or {@code @stage/file}. */
  public void addDependency(String path) {
    routines.dependencies().add(path);
  }

  public void removeDependency(String path) {
    routines.dependencies().remove(path);
  }

  public Set<URI> getDependencies() {
    return routines.dependencies().uris();
  }

  /** Gives them a package that Snowflake has, such as {@code com.snowflake:telemetry:latest}. */
  public void addPackage(String coordinates) {
    routines.dependencies().addPackage(coordinates);
  }

  /** Adds the dependencies and packages that a file lists, one on a line. */
  public void addRequirements(String listFile) {
    routines.dependencies().addListed(listFile);
  }

  /** The session's own tag, without what Snowtag adds to each statement. */
  public Optional<String> getQueryTag() {
    return runner.report("SHOW PARAMETERS LIKE 'QUERY_TAG'").stream()
        .map(row -> row.text("value"))
        .filter(tag -> !tag.isEmpty())
        .findFirst();
  }

  /** Sets the session's tag. Each statement's tag keeps it, beside Snowtag's keys. */
  public void setQueryTag(String queryTag) {
    runner.execute("ALTER SESSION SET QUERY_TAG = " + SqlStrings.quote(queryTag));
  }

  public void unsetQueryTag() {
    runner.execute("ALTER SESSION UNSET QUERY_TAG");
  }

  /** Adds the keys of a JSON object to the session's tag, which must be one too, or be unset. */
  public synchronized void updateQueryTag(String queryTag) {
    setQueryTag(SessionTags.merge(getQueryTag().orElse("{}"), queryTag));
  }

  /** The quoted name of the database that the session started in. */
  public Optional<String> getDefaultDatabase() {
    return defaultDatabase;
  }

  /** The quoted name of the schema that the session started in. */
  public Optional<String> getDefaultSchema() {
    return defaultSchema;
  }

  /** The quoted name of the current database. */
  public Optional<String> getCurrentDatabase() {
    return runner.currentDatabase();
  }

  /** The quoted name of the current schema. */
  public Optional<String> getCurrentSchema() {
    return runner.currentSchema();
  }

  public String getFullyQualifiedCurrentSchema() {
    return runner
        .qualifiedSchema()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "The session has no current schema. Set DB and SCHEMA, or run USE SCHEMA."));
  }

  /** A temporary stage of this session, with its {@code @}. The first call creates it. */
  public String getSessionStage() {
    return runner.action("getSessionStage", runner.temporaryObjects()::stage);
  }

  /** The session's ID and the versions of the driver and the JVM, as JSON. */
  public String getSessionInfo() {
    return "{\"jdbc.session.id\": \"%s\", \"jdbc.version\": \"%s\", \"java.version\": \"%s\"}"
        .formatted(
            sessionId(),
            runner.ask(() -> runner.connection().getMetaData().getDriverVersion()),
            Runtime.version());
  }

  /** The connection. Only the agent tags what is sent through it. */
  public Connection jdbcConnection() {
    return runner.followedConnection();
  }

  /** A handle on a query that has already been started, here or in another session. */
  public AsyncJob createAsyncJob(String queryID) {
    return new AsyncJob(runner, queryID, null);
  }

  /** Cancels all the queries that this session is running. */
  public void cancelAll() {
    runner.perform(
        "cancelAll", () -> runner.execute("SELECT SYSTEM$CANCEL_ALL_QUERIES(" + sessionId() + ")"));
  }

  /** Ends the session and its temporary objects. A connection that it was given stays open. */
  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    synchronized (OPEN) {
      OPEN.remove(this);
    }
    try {
      if (ownsConnection) {
        runner.connection().close();
      } else if (!runner.connection().isClosed()) {
        runner.perform("close", runner.temporaryObjects()::dropAll);
      }
    } catch (SQLException failure) {
      throw new QueryException("Cannot close the session: " + failure.getMessage(), failure);
    } finally {
      runner.close();
    }
  }

  private String sessionId() {
    return runner.ask(() -> DriverApi.sessionId(runner.connection()));
  }
}
