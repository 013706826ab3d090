package dev.snowtag.emulator.internal.routine;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** A function or procedure with a Java handler. */
final class JavaRoutine implements Routine {
  private static final int MAX_TRACE_LINES = 200;
  private static final Pattern OWN_FRAME =
      Pattern.compile(
          "\\s+at (\\S+/)?(dev\\.snowtag\\.emulator\\.internal|org\\.duckdb|jdk\\.internal\\.reflect"
              + "|java\\.lang\\.reflect)\\..*");

  /** Work that runs the user's code. */
  interface UserCode<T> {
    T run() throws Exception;
  }

  private final Definition definition;
  private final HandlerFiles files;
  private final ClassLoader loader;
  private final Handler handler;
  private final HandlerServices services;
  private final Instant created = Instant.now();

  /** One for the catalog, and one for each statement that uses it. */
  private final AtomicInteger holders = new AtomicInteger(1);

  private JavaRoutine(
      Definition definition, HandlerFiles files, HandlerServices services, ClassLoader loader) {
    this.services = services;
    this.definition = definition;
    this.files = files;
    this.loader = loader;
    this.handler = guarded(() -> new Handler(definition, loader));
  }

  /** Compiles and checks the handler. */
  static JavaRoutine load(Definition definition, HandlerServices services, Execution execution)
      throws IOException {
    String targetPath = definition.code().targetPath();
    Path target = targetPath == null ? null : execution.stage(targetPath).resolve();
    if (target != null && Files.exists(target)) {
      throw SqlError.alreadyExists("TARGET_PATH " + targetPath);
    }
    HandlerFiles files = new HandlerFiles(execution.account().newFile());
    try {
      JavaRoutine routine =
          new JavaRoutine(definition, files, services, files.load(definition, services, execution));
      if (target != null) {
        files.saveClasses(target);
      }
      return routine;
    } catch (IOException | RuntimeException e) {
      files.close();
      throw e;
    }
  }

  @Override
  public Definition definition() {
    return definition;
  }

  Handler handler() {
    return handler;
  }

  HandlerServices services() {
    return services;
  }

  ClassLoader loader() {
    return loader;
  }

  @Override
  public Instant created() {
    return created;
  }

  @Override
  public void holdFor(Execution execution) {
    if (holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0) {
      throw SqlError.doesNotExist(definition.family().label(), definition.name());
    }
    execution.afterwards(this::close);
    files.checkImportsExist();
  }

  /** Runs the user's code, and reports whatever it throws as Snowflake does. */
  <T> T guarded(UserCode<T> code) {
    Thread thread = Thread.currentThread();
    ClassLoader previous = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return code.run();
    } catch (SqlError e) {
      throw e;
    } catch (InvocationTargetException e) {
      throw report(requireNonNullElse(e.getCause(), e));
    } catch (Exception | Error e) {
      throw report(e);
    } finally {
      thread.setContextClassLoader(previous);
    }
  }

  @Override
  public void close() {
    if (holders.decrementAndGet() == 0) {
      files.close();
    }
  }

  private SqlError report(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    String trace =
        text.toString()
            .lines()
            .filter(line -> !OWN_FRAME.matcher(line).matches())
            .limit(MAX_TRACE_LINES)
            .collect(joining("\n"));
    return new SqlError(
        ErrorCode.HANDLER_FAILED,
        "User Error Report: \nJava Stack Trace:\n%s\n in function %s with handler %s"
            .formatted(trace, definition.name().name(), definition.code().handler()));
  }
}
