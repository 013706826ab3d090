package dev.snowtag.core.internal.jdbc;

import static java.util.Objects.requireNonNull;

import dev.snowtag.tagging.JdbcTagger;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The connection as the program gets it where no agent runs. It changes no statement, but tells the
 * tagger of each, so that a tag which the program sets there is kept.
 */
final class FollowedConnection implements InvocationHandler {
  private final Object target;
  private final JdbcTagger tagger;

  /** For a statement: its connection, its prepared SQL and its batch. */
  private final @Nullable Connection owner;

  private final @Nullable String prepared;
  private final List<String> batch = new ArrayList<>();

  private FollowedConnection(
      Object target, JdbcTagger tagger, @Nullable Connection owner, @Nullable String prepared) {
    this.target = target;
    this.tagger = tagger;
    this.owner = owner;
    this.prepared = prepared;
  }

  static Connection of(Connection connection, JdbcTagger tagger) {
    return tagger.needsToFollow()
        ? (Connection) new FollowedConnection(connection, tagger, null, null).proxy()
        : connection;
  }

  /** It has the driver's own interfaces too, so that a cast to one still works. */
  private Object proxy() {
    Set<Class<?>> interfaces = new LinkedHashSet<>();
    for (Class<?> type = target.getClass(); type != null; type = type.getSuperclass()) {
      interfaces.addAll(List.of(type.getInterfaces()));
    }
    interfaces.removeIf(type -> !Modifier.isPublic(type.getModifiers()));
    return Proxy.newProxyInstance(
        target.getClass().getClassLoader(), interfaces.toArray(new Class<?>[0]), this);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A proxy is equal to itself.
  public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] args)
      throws Throwable {
    String name = method.getName();
    Object first = args == null ? null : args[0];
    String sql = first instanceof String text ? text : prepared;
    if (name.equals("equals") && first == proxy) {
      return true;
    } else if (name.equals("getConnection") && owner != null) {
      return owner;
    } else if (name.equals("unwrap") && first instanceof Class<?> type && type.isInstance(proxy)) {
      return proxy;
    } else if (name.startsWith("execute")) {
      return execute(method, args, sql);
    }
    Object result = call(method, args);
    if (name.equals("addBatch") && first instanceof String text) {
      batch.add(text);
    } else if (name.equals("clearBatch")) {
      batch.clear();
    }
    return result instanceof Statement && proxy instanceof Connection connection
        ? new FollowedConnection(result, tagger, connection, sql).proxy()
        : result;
  }

  private @Nullable Object execute(
      Method method, @Nullable Object @Nullable [] args, @Nullable String sql) throws Throwable {
    List<String> sent = sql != null ? List.of(sql) : List.copyOf(batch);
    if (sql == null) {
      batch.clear();
    }
    Throwable failure = null;
    try {
      return call(method, args);
    } catch (Throwable thrown) {
      failure = thrown;
      throw thrown;
    } finally {
      // Of a batch that failed, any part may have run.
      boolean certain =
          !method.getName().contains("Async") && (failure == null || sent.size() == 1);
      for (String statement : sent) {
        tagger.follow(statement, certain ? failure : null, certain);
      }
    }
  }

  private @Nullable Object call(Method method, @Nullable Object @Nullable [] args)
      throws Throwable {
    try {
      return method.invoke(target, args);
    } catch (InvocationTargetException failure) {
      throw requireNonNull(failure.getCause());
    }
  }
}
