package dev.snowtag.agent.driver;

import dev.snowtag.agent.weave.Call;
import dev.snowtag.tagging.session.SessionTag;
import dev.snowtag.tagging.session.TagEffect;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A call of the driver's {@code executeHelper}, and what it needs whether it is tagged or not. */
public final class SessionRequest {
  final Object statement;
  final Driver driver;
  final SessionTag session;

  /** As the job wrote it. */
  final String sql;

  /** The driver's map from each bind variable's name to its type and value. */
  final @Nullable Map<?, ?> binds;

  final boolean isDescribe;
  final boolean isAsync;

  private SessionRequest(Call call, Driver driver) throws IllegalAccessException {
    statement = call.target();
    this.driver = driver;
    session = Sessions.tagOf(driver, driver.session(statement));
    sql = Objects.toString(call.argument(0), "");
    binds = (Map<?, ?>) call.argument(2);
    isDescribe = Boolean.TRUE.equals(call.argument(3));
    isAsync = Boolean.TRUE.equals(call.argument(5));
    if (!sql.isEmpty()) {
      call.replaceSql(session.pastLookUp(sql));
    }
  }

  /**
   * Reads the call, and moves the positions in its SQL past the look-up. Null where the driver's
   * insides are unknown.
   */
  public static @Nullable SessionRequest of(Call call) throws IllegalAccessException {
    Driver driver = Driver.of(call.target());
    return driver == null ? null : new SessionRequest(call, driver);
  }

  /** Follows the session's tag past a request that went untagged. */
  public void follow(@Nullable Throwable failure) {
    try {
      if (!isDescribe) {
        session.follow(TagEffect.of(sql), failure, !isAsync);
      }
    } catch (Throwable noRoom) {
      session.obscure("a statement could not be followed");
    }
  }
}
