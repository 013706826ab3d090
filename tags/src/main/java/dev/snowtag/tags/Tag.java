package dev.snowtag.tags;

import dev.snowtag.tags.internal.context.Scope;
import dev.snowtag.tags.internal.context.ScopesView;
import dev.snowtag.tags.internal.format.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A named part of a job. While it is open, each query of this thread has its name in {@code scope}.
 *
 * <pre>{@code
 * try (Tag tag = Tag.open("load")) {
 *   statement.execute("insert into orders select * from staged_orders");
 * }
 * }</pre>
 *
 * <p>Scopes nest. They belong to the thread that opened them; {@link #carry(Runnable)} takes them
 * to another, and the step with them.
 */
public final class Tag implements AutoCloseable {
  private final Scope scope;

  private Tag(Scope scope) {
    this.scope = scope;
  }

  /** Opens a scope inside those that are open on this thread. */
  public static Tag open(String name) {
    return named(name).open();
  }

  /**
   * Starts one execution of a step, as a server does for each request. Until it is closed, each
   * query of this thread has this name in {@code step}, and one new {@code step_id}. Use it for
   * each round of a loop of your own. It adds nothing to {@code scope}.
   */
  public static Tag step(String name) {
    // Whoever makes the tags puts its own record of the step in the name's place.
    return new Tag(Scope.openStep(new AtomicReference<Object>(notBlank(name, "A step's name"))));
  }

  /** Starts a scope that has labels or a run suffix of its own. */
  public static Builder named(String name) {
    return new Builder(new ArrayList<>()).with(Keys.SCOPE, notBlank(name, "A scope's name"));
  }

  /** Returns a task that runs under the scopes that are open now, on whichever thread. */
  public static Runnable carry(Runnable task) {
    Objects.requireNonNull(task, "task");
    Scope.Snapshot snapshot = Scope.snapshot();
    return () -> {
      try (Scope ignored = snapshot.resume()) {
        task.run();
      }
    };
  }

  /** Returns a task that runs under the scopes that are open now, on whichever thread. */
  public static <T extends @Nullable Object> Callable<T> carry(Callable<T> task) {
    Objects.requireNonNull(task, "task");
    Scope.Snapshot snapshot = Scope.snapshot();
    return () -> {
      try (Scope ignored = snapshot.resume()) {
        return task.call();
      }
    };
  }

  /** Returns an executor that runs each task under the scopes of the thread that submitted it. */
  public static Executor carry(Executor executor) {
    Objects.requireNonNull(executor, "executor");
    return task -> executor.execute(carry(task));
  }

  /** Returns a service that runs each task under the scopes of the thread that submitted it. */
  public static ExecutorService carry(ExecutorService executor) {
    return new CarryingExecutorService(Objects.requireNonNull(executor, "executor"));
  }

  /**
   * Returns the open scopes as a thread-local, for libraries that carry those from thread to
   * thread. Its values are opaque: set only what it gave you. A Kotlin coroutine keeps its scopes
   * across suspensions inside {@code withContext(Tag.scopes().asContextElement())}.
   */
  public static ThreadLocal<Object> scopes() {
    return ScopesView.INSTANCE;
  }

  /** Puts the outer scope back in force. Scopes left open inside this one end with it. */
  @Override
  public void close() {
    scope.close();
  }

  private static String notBlank(String text, String what) {
    if (Objects.requireNonNull(text, what).trim().isEmpty()) {
      throw new IllegalArgumentException(what + " must not be blank");
    }
    return text;
  }

  /** An immutable description of a scope, which may be opened any number of times. */
  public static final class Builder {
    private final List<String> keysAndValues;

    private Builder(List<String> keysAndValues) {
      this.keysAndValues = keysAndValues;
    }

    /**
     * Adds a key to the tag. It hides the same label of an outer scope or an option.
     *
     * @throws IllegalArgumentException if the key is one of the tag's own, such as {@code run}
     */
    public Builder label(String key, String value) {
      if (Keys.isReserved(notBlank(key, "A label's key"))) {
        throw new IllegalArgumentException("'" + key + "' is a built-in key of the tag");
      }
      return with(key, Objects.requireNonNull(value, "A label's value"));
    }

    /** Replaces the JVM's run suffix inside this scope. */
    public Builder run(String suffix) {
      return with(Keys.RUN, notBlank(suffix, "A run suffix"));
    }

    /** Opens the scope on this thread. */
    public Tag open() {
      return new Tag(Scope.open(keysAndValues.toArray(new String[0])));
    }

    private Builder with(String key, String value) {
      List<String> more = new ArrayList<>(keysAndValues);
      more.addAll(Arrays.asList(key, value));
      return new Builder(more);
    }
  }
}
