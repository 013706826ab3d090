package dev.snowtag.emulator.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.stage.Directories;
import dev.snowtag.emulator.internal.stage.Stage;
import dev.snowtag.emulator.internal.stage.Stages;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that one emulator holds. Its files live in a private directory, which closing removes. */
public final class Account implements AutoCloseable {
  public static final String NAME = "EMULATOR";
  public static final String VERSION = "9.0.0";
  public static final String INFORMATION_SCHEMA = "INFORMATION_SCHEMA";

  private final Path directory;
  private final ExecutorService threads = Executors.newCachedThreadPool(Account::newThread);
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Duck duck;
  private final Catalog catalog = new Catalog();
  private final Stages stages;
  private final Logins logins;
  private final QueryRegistry queries = new QueryRegistry();
  private final Privileges privileges = new Privileges();
  private final Locks locks = new Locks();
  final Skips skips = new Skips();
  private final Parameters parameters = new Parameters("ACCOUNT", null);
  private final Warehouses warehouses = new Warehouses(parameters);
  private final Map<String, Parameters> userParameters = new ConcurrentHashMap<>();
  private final List<Extension> extensions = new CopyOnWriteArrayList<>();
  private final AtomicLong fileNumbers = new AtomicLong();
  private final int port;

  /**
   * Makes an empty account.
   *
   * @param port where its server listens
   * @param memoryLimit in bytes, or 0 for DuckDB's default
   */
  public Account(int port, String password, long memoryLimit) throws IOException {
    this.port = port;
    directory = Files.createTempDirectory("snowtag-emulator-").toRealPath();
    duck = new Duck(directory, memoryLimit, threads);
    stages = new Stages(directory);
    logins = new Logins(this, password);
    threads.execute(this::enforceLimits);
  }

  public Duck duck() {
    return duck;
  }

  public Catalog catalog() {
    return catalog;
  }

  /** The schemas of a database, with the one that every database has. */
  public List<String> schemas(String database) {
    return Stream.concat(Stream.of(INFORMATION_SCHEMA), catalog.schemas(database).stream())
        .sorted()
        .toList();
  }

  public Logins logins() {
    return logins;
  }

  public QueryRegistry queries() {
    return queries;
  }

  public Warehouses warehouses() {
    return warehouses;
  }

  public Privileges privileges() {
    return privileges;
  }

  public Locks locks() {
    return locks;
  }

  public Parameters parameters() {
    return parameters;
  }

  public Parameters userParameters(String user) {
    return userParameters.computeIfAbsent(user, unused -> new Parameters("USER", parameters));
  }

  /** In the order in which they are asked, to read and to change. */
  public List<Extension> extensions() {
    return extensions;
  }

  public void tell(Consumer<AccountListener> event) {
    for (Extension extension : extensions) {
      if (extension instanceof AccountListener listener) {
        event.accept(listener);
      }
    }
  }

  /** The first answer that an extension of this kind has. */
  <E extends Extension, T> Optional<T> ask(Class<E> kind, Function<E, @Nullable T> question) {
    for (Extension extension : extensions) {
      T answer = kind.isInstance(extension) ? question.apply(kind.cast(extension)) : null;
      if (answer != null) {
        return Optional.of(answer);
      }
    }
    return Optional.empty();
  }

  /** Daemon threads with the stack that deeply nested SQL needs. */
  public ExecutorService threads() {
    return threads;
  }

  /** A name for a file that DuckDB may read and write. */
  public Path newFile() {
    return directory.resolve("file-" + fileNumbers.incrementAndGet());
  }

  public String address() {
    return "127.0.0.1:" + port;
  }

  /** A URL that makes the driver talk to this account and to nothing else. */
  public String jdbcUrl(String user, String password) {
    return "jdbc:snowflake://%s/?ssl=off&disablePlatformDetection=true&account=%s&user=%s&password=%s"
        .formatted(
            address(), NAME, URLEncoder.encode(user, UTF_8), URLEncoder.encode(password, UTF_8));
  }

  /** Starts a query, and returns at its end or, for an asynchronous request, at once. */
  public Query submit(Session session, Request request, @Nullable Query parent) {
    Query query = queries.start(session, request, parent);
    new StatementRun(new Execution(this, query)).start();
    return query;
  }

  @Override
  public void close() {
    queries.running().forEach(Query::cancel);
    threads.shutdown();
    closed.countDown();
    try {
      // A query that is still writing would leave files behind.
      threads.awaitTermination(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    try {
      tell(AccountListener::close);
      duck.close();
    } catch (SQLException e) {
      throw new IllegalStateException("DuckDB did not stop: " + e.getMessage(), e);
    } finally {
      Directories.delete(directory);
    }
  }

  public Stages stages() {
    return stages;
  }

  void sessionOpened(Session session, Driver driver) {
    tell(listener -> listener.sessionOpened(session, driver));
  }

  public void closeSession(Session session) throws SQLException, IOException {
    List<Query> own = queries.running().stream().filter(it -> it.session() == session).toList();
    own.forEach(Query::cancel);
    own.forEach(Query::await);
    session.transaction().rollback();
    session.stages().drop(Stage::temporary);
    tell(listener -> listener.sessionClosed(session));
    duck.run(
        statement -> {
          session.catalog().dropTemporaryTables(statement);
          return true;
        });
  }

  private void enforceLimits() {
    try {
      while (!closed.await(100, TimeUnit.MILLISECONDS)) {
        Instant now = Instant.now();
        queries.running().forEach(query -> query.enforceLimits(now));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static Thread newThread(Runnable task) {
    Thread thread = new Thread(null, task, "snowtag-emulator", Translator.STACK_BYTES);
    thread.setDaemon(true);
    return thread;
  }
}
