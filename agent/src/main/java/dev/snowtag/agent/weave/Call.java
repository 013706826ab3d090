package dev.snowtag.agent.weave;

import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.hosts.HostCall;
import dev.snowtag.tagging.hosts.HostRow;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A call of a hooked method. Woven code hands it over as an array, which any loader can make. */
public final class Call {
  static final int FEED = 0;
  static final int METHOD = 1;
  static final int TARGET = 2;
  static final int ARGUMENTS = 3;

  private static final Feed[] FEEDS = Feed.values();
  private static final HostRow[] HOSTS = HostRow.values();

  private final @Nullable Object[] parts;

  public Call(@Nullable Object[] parts) {
    this.parts = parts;
  }

  @SuppressWarnings("EnumOrdinal") // Only the agent that wove the number reads it.
  static int numberOf(Feed feed) {
    return feed.ordinal();
  }

  @SuppressWarnings("EnumOrdinal")
  static int numberOf(HostRow host) {
    return FEEDS.length + host.ordinal();
  }

  public Feed feed() {
    return number() < FEEDS.length ? FEEDS[number()] : Feed.HOST;
  }

  /** For a {@link Feed#HOST}. Null where the call adds nothing to an outer one. */
  public @Nullable HostCall openHost(Diagnostics log) {
    return HostCall.open(HOSTS[number() - FEEDS.length], parts, TARGET, log);
  }

  private int number() {
    return (Integer) Objects.requireNonNull(parts[FEED]);
  }

  public String method() {
    return (String) Objects.requireNonNull(parts[METHOD]);
  }

  /** The method's {@code this}. A static method has none. */
  public Object target() {
    return Objects.requireNonNull(parts[TARGET]);
  }

  /** Counted from zero; a primitive is boxed. Null past the last. */
  public @Nullable Object argument(int index) {
    return ARGUMENTS + index < parts.length ? parts[ARGUMENTS + index] : null;
  }

  /** For a {@link Feed#REQUEST} or a {@link Feed#JDBC_CALL}. */
  public void replaceSql(String sql) {
    parts[ARGUMENTS] = sql;
  }
}
