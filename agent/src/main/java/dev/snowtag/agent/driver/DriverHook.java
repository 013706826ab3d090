package dev.snowtag.agent.driver;

import dev.snowtag.tagging.Gate;
import dev.snowtag.tagging.TaggedRequest;
import dev.snowtag.tagging.Tagger;
import dev.snowtag.tagging.request.Reply;
import dev.snowtag.tagging.request.WireRequest;
import dev.snowtag.tagging.session.Channel;
import dev.snowtag.tagging.session.SessionTag;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call of the driver's {@code executeHelper}: tagged as it starts, restored as it ends. */
public final class DriverHook implements WireRequest, Consumer<@Nullable Object> {
  private final Tagger tagger;
  private final SessionRequest call;
  private final Object driverSession;
  private final boolean applicationTraces;
  private final TagParameter parameter;
  private @Nullable TaggedRequest request;
  private @Nullable Object answer;
  private @Nullable Timeouts timeouts;
  private boolean hasEnded;

  /** Tags the request. */
  public DriverHook(
      Tagger tagger, @Nullable Gate gate, SessionRequest call, boolean applicationTraces)
      throws ReflectiveOperationException {
    this.tagger = tagger;
    this.applicationTraces = applicationTraces;
    this.call = call;
    driverSession = call.driver.session(call.statement);
    tagger.callers().addDriver(call.driver.rootPackage);
    parameter = TagParameter.borrow(call.driver.parameters(call.statement));
    try {
      request = new TaggedRequest(tagger, this, gate);
      if (!parameter.set(request.tag(), call.session)) {
        tagger
            .diagnostics()
            .warn(
                "Threads are using one Statement at the same time, so those queries go untagged."
                    + " Give each thread its own.");
      }
    } catch (Throwable fault) {
      tagger.diagnostics().fault("setting a tag", "some queries go untagged", fault);
    }
  }

  /** What woven code is to call as the method ends, and for a refused request as it starts. */
  public Consumer<@Nullable Object> exit() {
    SQLException refusal = request == null ? null : request.refusal();
    return refusal == null ? this : new Refused(this, refusal);
  }

  /** Takes what the method returned or threw. */
  @Override
  public void accept(@Nullable Object outcome) {
    if (hasEnded) {
      return;
    }
    hasEnded = true;
    Throwable failure = outcome instanceof Throwable ? (Throwable) outcome : null;
    answer = failure == null ? outcome : null;
    try {
      try {
        parameter.giveBack();
        if (timeouts != null) {
          timeouts.restore();
        }
      } finally {
        if (request != null) {
          request.finish(failure);
        }
      }
    } catch (Throwable fault) {
      tagger.diagnostics().fault("restoring a tag", "a reused statement may keep ours", fault);
    }
  }

  @Override
  public String sql() {
    return call.sql;
  }

  @Override
  public SessionTag session() {
    return call.session;
  }

  @Override
  public @Nullable String statementTag() {
    return parameter.original();
  }

  @Override
  public boolean isDescribe() {
    return call.isDescribe;
  }

  @Override
  public boolean isAsync() {
    return call.isAsync;
  }

  @Override
  public @Nullable Class<?> tracingWitness() {
    return applicationTraces ? call.driver.statementClass : null;
  }

  @Override
  public @Nullable String queryId() throws ReflectiveOperationException {
    Reply.Source reply = reply();
    return reply == null ? null : reply.read().queryId;
  }

  @Override
  public Reply.@Nullable Source reply() throws ReflectiveOperationException {
    return answer == null ? null : Replies.of(answer);
  }

  @Override
  public String sessionId() throws IllegalAccessException {
    return call.driver.sessionId(driverSession);
  }

  @Override
  public @Nullable String user() throws IllegalAccessException {
    return call.driver.user(driverSession);
  }

  @Override
  public List<@Nullable Object> binds() throws ReflectiveOperationException {
    return call.binds == null ? Collections.emptyList() : call.driver.values(call.binds);
  }

  @Override
  public boolean isAutoCommit() {
    try {
      return (Boolean) call.driver.controls().isAutoCommit.invoke(driverSession);
    } catch (ReflectiveOperationException unknownVersion) {
      throw new UnsupportedOperationException(unknownVersion);
    }
  }

  @Override
  public boolean isCancelled() {
    try {
      return ((AtomicBoolean) call.driver.controls().isCancelling.get(call.statement)).get();
    } catch (ReflectiveOperationException unknownVersion) {
      throw new UnsupportedOperationException(unknownVersion);
    }
  }

  @Override
  public int timeoutSeconds(@Nullable Integer ofSession) {
    try {
      return new Timeouts(call.driver, call.statement).own(ofSession, call.isAsync);
    } catch (ReflectiveOperationException unknownVersion) {
      throw new UnsupportedOperationException(unknownVersion);
    }
  }

  @Override
  public void shortenTimeout(int seconds) {
    try {
      timeouts = new Timeouts(call.driver, call.statement);
      timeouts.shorten(seconds, call.isAsync);
    } catch (ReflectiveOperationException unknownVersion) {
      throw new UnsupportedOperationException(unknownVersion);
    }
  }

  @Override
  public Channel channel() {
    return new DriverChannel(call.driver, driverSession);
  }
}
