package dev.snowtag.emulator;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.AccountListener;
import dev.snowtag.emulator.internal.engine.Connections;
import dev.snowtag.emulator.internal.engine.Logins;
import dev.snowtag.emulator.internal.engine.Parameter;
import dev.snowtag.emulator.internal.engine.Query;
import dev.snowtag.emulator.internal.engine.Warehouses;
import dev.snowtag.emulator.internal.history.QueryHistory;
import dev.snowtag.emulator.internal.http.HttpListener;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A server on loopback that speaks Snowflake's wire protocol and runs the SQL on DuckDB. It starts
 * with one empty database, {@code SNOWTAG}, and keeps nothing once it is closed.
 */
public final class Emulator implements AutoCloseable {
  private static final String USER = "TESTER";
  static final String DATABASE = "SNOWTAG";

  private final HttpListener listener;
  private final Account account;
  private final History history;
  private final String password;
  private final AtomicBoolean closed = new AtomicBoolean();

  private Emulator(Builder builder) throws IOException {
    password = requireNonNullElse(builder.password, Logins.newSecret());
    listener = new HttpListener(builder.port);
    try {
      account = new Account(listener.port(), password, builder.memoryLimit);
    } catch (IOException e) {
      listener.close();
      throw e;
    }
    account.catalog().createDatabase(DATABASE);
    if (builder.skipUnsupported) {
      account.parameters().set(Map.of(Parameter.SNOWTAG_SKIP_UNSUPPORTED, "true"));
    }
    QueryHistory queryHistory = new QueryHistory(account);
    history = new History(queryHistory);
    account.extensions().addAll(Extensions.inOrder(account, queryHistory));
    listener.serve(account, builder.delay);
  }

  /** Starts on a free port, with a made-up password. */
  public static Emulator start() {
    return builder().start();
  }

  public static Builder builder() {
    return new Builder();
  }

  /** A URL that works as it stands. It holds the password. */
  public String jdbcUrl() {
    return jdbcUrl(USER);
  }

  /** The same for another user. Any name may log in, and has parameters of its own. */
  public String jdbcUrl(String user) {
    return account.jdbcUrl(user, password)
        + "&db=%s&schema=PUBLIC&warehouse=%s".formatted(DATABASE, Warehouses.DEFAULT);
  }

  /** Opens a new session through the driver on the class path. */
  public Connection connect() throws SQLException {
    return Connections.connect(jdbcUrl());
  }

  public int port() {
    return listener.port();
  }

  public String password() {
    return password;
  }

  public History history() {
    return history;
  }

  /** Starts to keep the query requests that arrive. */
  public RequestLog recordRequests() {
    return new RequestLog(this);
  }

  /** Fails the matching requests for lack of privileges (error 3001), until the rule is closed. */
  public Rule refuse(Predicate<QueryRequest> refused) {
    return onRequest(
        request -> {
          if (refused.test(request)) {
            throw new SqlError(
                ErrorCode.NOT_PERMITTED,
                "SQL access control error:\nInsufficient privileges to run this statement.");
          }
        });
  }

  /**
   * Runs other SQL in place of the matching requests, until the rule is closed. That SQL may use
   * their binds, and history keeps what was sent. Of several rules that match, the latest wins.
   */
  public Rule answer(Predicate<QueryRequest> matching, String sql) {
    return onQuery(
        query -> {
          if (matching.test(QueryRequest.of(query))) {
            query.replaceSql(sql);
          }
        });
  }

  /**
   * Lets a local folder stand for an external stage, whether or not that exists yet. The stage
   * reads copies, so no statement changes the folder.
   *
   * @param stage its name as SQL spells it, with or without its database and schema
   * @throws IllegalArgumentException if that is no name, or there is no such folder
   */
  public void mapStage(String stage, Path folder) {
    Builder.require(Files.isDirectory(folder), "There is no folder " + folder);
    try {
      account.stages().folders().map(ObjectName.parse(stage), folder);
    } catch (SqlError e) {
      throw new IllegalArgumentException("'" + stage + "' is no name of a stage", e);
    }
  }

  /** Shows each query request to an observer before it runs, on the server's threads. */
  public Rule onRequest(Consumer<QueryRequest> observer) {
    return onQuery(query -> observer.accept(QueryRequest.of(query)));
  }

  private Rule onQuery(Consumer<Query> observer) {
    AccountListener hook =
        new AccountListener() {
          @Override
          public void queryStarted(Query query) {
            if (query.request().fromClient()) {
              observer.accept(query);
            }
          }
        };
    account.extensions().add(hook);
    return () -> account.extensions().remove(hook);
  }

  /** Makes a database and a schema in it, unless they exist. */
  void provide(String database, String schema) {
    account.catalog().createDatabase(database);
    account.catalog().createSchema(database, schema);
  }

  /** Cancels what is running, and removes all data and files. */
  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      listener.close();
      account.close();
    }
  }

  /** Something that the emulator does until this is closed. */
  public interface Rule extends AutoCloseable {
    @Override
    void close();
  }

  /** An emulator's settings. */
  public static final class Builder {
    private int port;
    private @Nullable String password;
    private Duration delay = Duration.ZERO;
    private long memoryLimit;
    private boolean skipUnsupported;

    private Builder() {}

    /** The port on 127.0.0.1; 0, the default, takes any free one. */
    public Builder port(int port) {
      require(port >= 0 && port <= 65_535, "The port must be from 0 to 65535, not " + port);
      this.port = port;
      return this;
    }

    public Builder password(String password) {
      require(!password.isEmpty(), "The password must not be empty");
      this.password = password;
      return this;
    }

    /** Holds back each request for this long, as a network would. */
    public Builder delay(Duration delay) {
      require(!delay.isNegative(), "The delay must not be negative");
      this.delay = delay;
      return this;
    }

    /** The bytes of tables and working data that DuckDB holds before it spills to disk. */
    public Builder memoryLimit(long bytes) {
      require(bytes > 0, "The memory limit must be positive");
      this.memoryLimit = bytes;
      return this;
    }

    /**
     * Lets a statement that the emulator cannot run succeed with no rows, and names it on standard
     * error.
     */
    public Builder skipUnsupported(boolean skip) {
      this.skipUnsupported = skip;
      return this;
    }

    /**
     * Starts to listen.
     *
     * @throws UncheckedIOException if the port is taken, or no temporary directory can be made
     */
    public Emulator start() {
      try {
        return new Emulator(this);
      } catch (IOException e) {
        throw new UncheckedIOException(
            "Cannot start the emulator on port " + port + ": " + e.getMessage(), e);
      }
    }

    private static void require(boolean condition, String message) {
      if (!condition) {
        throw new IllegalArgumentException(message);
      }
    }
  }
}
