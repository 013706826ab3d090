package dev.snowtag.agent.handoff;

import dev.snowtag.tagging.hosts.HandOver;
import dev.snowtag.tagging.reflect.Foreign;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Snowflake's Spark connector runs each statement on a thread of its own, while its caller waits.
 */
public final class Delegation implements AutoCloseable {
  /** By the driver's inner statement, which has no {@code equals} of its own. */
  private static final Map<Object, HandOver> WAITING = new ConcurrentHashMap<>();

  private final Object statement;

  public Delegation(@Nullable Object jdbcStatement, HandOver handOver)
      throws ReflectiveOperationException {
    statement = Objects.requireNonNull(Foreign.of(jdbcStatement).field("sfBaseStatement").value());
    WAITING.put(statement, handOver);
  }

  /** Puts this thread in the place of the one that waits for the statement; null if none does. */
  public static HandOver.@Nullable Resumed resume(Object driverStatement) {
    HandOver handOver = WAITING.isEmpty() ? null : WAITING.get(driverStatement);
    return handOver == null ? null : handOver.resume();
  }

  @Override
  public void close() {
    WAITING.remove(statement);
  }
}
