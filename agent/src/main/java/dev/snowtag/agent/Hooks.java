package dev.snowtag.agent;

import dev.snowtag.agent.driver.DriverHook;
import dev.snowtag.agent.driver.JdbcHook;
import dev.snowtag.agent.driver.PublicRoute;
import dev.snowtag.agent.driver.SessionRequest;
import dev.snowtag.agent.driver.Sessions;
import dev.snowtag.agent.driver.TagParameter;
import dev.snowtag.agent.handoff.Delegation;
import dev.snowtag.agent.handoff.ExecutorWeaver;
import dev.snowtag.agent.jdk.JdkInternals;
import dev.snowtag.agent.limits.Limits;
import dev.snowtag.agent.weave.Call;
import dev.snowtag.agent.weave.Feed;
import dev.snowtag.agent.weave.PublicApiTransformer;
import dev.snowtag.agent.weave.Transformer;
import dev.snowtag.tagging.Gate;
import dev.snowtag.tagging.Tagger;
import dev.snowtag.tagging.app.SpringNames;
import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.config.Environment;
import dev.snowtag.tagging.config.Options;
import dev.snowtag.tagging.hosts.HandOver;
import dev.snowtag.tagging.hosts.HostCall;
import dev.snowtag.tagging.listeners.QueryListener;
import dev.snowtag.tagging.session.OwnStatement;
import dev.snowtag.tagging.session.TagEffect;
import dev.snowtag.tagging.stack.StackRoom;
import dev.snowtag.tagging.trace.StatementSpan;
import dev.snowtag.tags.internal.context.Action;
import dev.snowtag.tags.internal.context.MethodScope;
import java.lang.instrument.Instrumentation;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What woven methods call. Nothing is thrown from here into the job. */
final class Hooks implements Function<Object, Object> {
  /** By then, the classes that a request needs have been initialised. */
  private static final int PROBED_REQUESTS = 1000;

  private final Transformer transformer;
  private final Diagnostics log;
  private final Flags flags;
  private final Instrumentation instrumentation;
  private final Thread firstThread = Thread.currentThread();
  private final Exit nothing = new Exit();
  private volatile @Nullable Tagger tagger;
  private volatile @Nullable Journaling journaling;

  /** Set with the tagger, and so to be read after it. */
  private volatile @Nullable Gate limits;

  /** Tells the weave of the executors that a task has sent a request; null while they are plain. */
  private volatile @Nullable Runnable onRequest;

  // A lost update of these only costs another probe.
  private int probedRequests;
  private boolean hasOpenedScope;
  private boolean hasReadCall;

  Hooks(Flags flags, Transformer transformer, Instrumentation instrumentation, Diagnostics log) {
    this.instrumentation = instrumentation;
    this.flags = flags;
    this.transformer = transformer;
    this.log = log;
  }

  synchronized void readOptionsAgain() {
    tagger = null;
    probedRequests = 0;
  }

  /** Starts, keeps or ends the journal, as the options ask. With none, nothing of it is loaded. */
  synchronized @Nullable QueryListener journalUnder(Options options, Environment environment) {
    if (journaling == null && options.journal() != null) {
      journaling = new Journaling(instrumentation, firstThread, log);
    }
    Journaling current = journaling;
    return current == null ? null : current.under(options, environment);
  }

  synchronized void followHandOffs(Options options) {
    if (onRequest == null) {
      onRequest = ExecutorWeaver.install(instrumentation, options, log);
    }
  }

  /** Narrower types would add a bridge method, and so a frame to each stack walk. */
  @Override
  public Object apply(Object hook) {
    try {
      if (hook instanceof String) {
        if (!hasOpenedScope) {
          hasOpenedScope = StackRoom.isAmple();
        }
        return hasOpenedScope ? MethodScope.open((String) hook) : nothing;
      }
      if (!hasReadCall) {
        hasReadCall = StackRoom.isAmple();
      }
      return hasReadCall ? enter(new Call((Object[]) hook)) : nothing;
    } catch (Throwable fault) {
      log.fault("hooking a method", "some queries go untagged", fault);
      return nothing;
    }
  }

  private Consumer<@Nullable Object> enter(Call call) throws ReflectiveOperationException {
    switch (call.feed()) {
      case REQUEST:
        if (OwnStatement.isSending()) {
          return nothing;
        }
        SessionRequest request = SessionRequest.of(call);
        if (request == null) {
          return nothing;
        } else if (!hasRoomToTag()) {
          return new UntaggedExit(request);
        } else if (onRequest != null) {
          onRequest.run();
        }
        try (HandOver.Resumed delegated = Delegation.resume(call.target())) {
          return new DriverHook(tagger(), limits, request, transformer.hasSeenTracing()).exit();
        }
      case JDBC_CALL:
        if (!hasRoomToTag() || !JdbcHook.isTheJobsCall()) {
          return nothing;
        } else if (onRequest != null) {
          onRequest.run();
        }
        return new JdbcHook(tagger(), call).enter(limits, transformer.hasSeenTracing());
      case LOGIN:
      case CONNECT:
        return StackRoom.isAmple() ? new LoginExit(call) : nothing;
      case PARAMETER:
        return new ParameterExit(call);
      case ACTION:
        return new ClosingExit(Action.open(call.method()));
      case JVM_END:
        Journaling current = journaling;
        return current != null && current.enters(call) ? current : nothing;
      case COROUTINE_RESUME:
        return new CoroutineSlice(call.target());
      case COROUTINE_START:
        return new CoroutineSlice(null);
      case STATEMENT_SPAN:
        return new ClosingExit(new StatementSpan());
      case HOST:
        HostCall host = call.openHost(log);
        return host != null ? host : nothing;
      case SPRING_CONTEXT:
        SpringNames.note(call.argument(0));
        return nothing;
      case DELEGATION:
        return StackRoom.isAmple()
            ? new ClosingExit(new Delegation(call.argument(0), tagger().handOver()))
            : nothing;
    }
    return nothing;
  }

  /** Initialises, where there is room, the classes for a first request that has none. */
  private static void prepareUntaggedRequest() throws ClassNotFoundException {
    Class.forName(SessionRequest.class.getName());
    Class.forName(UntaggedExit.class.getName());
    TagEffect.of("");
  }

  private void keepJournal() {
    Journaling current = journaling;
    if (current != null) {
      current.keepJournal();
    }
  }

  private boolean hasRoomToTag() {
    if (probedRequests >= PROBED_REQUESTS) {
      return true;
    }
    boolean isAmple = StackRoom.isAmple();
    probedRequests += isAmple ? 1 : 0;
    return isAmple;
  }

  /** Made for the first query, so that system properties that {@code main} sets are seen. */
  private Tagger tagger() {
    Tagger current = tagger;
    if (current != null) {
      return current;
    }
    synchronized (this) {
      current = tagger;
      if (current == null) {
        Environment environment = Environment.ofThisJvm();
        Options options = new Options(flags.repaired(log), environment, log);
        current = new Tagger(options, environment, log, journalUnder(options, environment));
        keepJournal();
        if (options.limits() != null || limits != null) {
          limits = Limits.of(options.limits(), limits, log);
        }
        current.callers().rememberStacks(new JdkInternals.Backtrace(instrumentation));
        tagger = current;
      }
      return current;
    }
  }

  /** Takes what a hooked method returned or threw. */
  private class Exit implements Consumer<@Nullable Object> {
    @Override
    public final void accept(@Nullable Object outcome) {
      try {
        boolean failed = outcome instanceof Throwable;
        ended(failed ? null : outcome, failed ? (Throwable) outcome : null);
      } catch (Throwable fault) {
        log.fault("leaving a hooked method", "some tags are missing or out of date", fault);
      }
    }

    void ended(@Nullable Object result, @Nullable Throwable failure) throws Exception {}
  }

  private final class LoginExit extends Exit {
    private final Call call;
    private final long startNanos = System.nanoTime();

    LoginExit(Call call) {
      this.call = call;
      keepJournal();
    }

    @Override
    void ended(@Nullable Object result, @Nullable Throwable failure) throws Exception {
      // Driver.connect returns null for another database's URL.
      Object owner = call.feed() == Feed.CONNECT ? result : call.target();
      if (failure != null || owner == null) {
        return;
      }
      prepareUntaggedRequest();
      Options options = new Options(flags.repaired(log), Environment.ofThisJvm(), log);
      if (!Sessions.loggedIn(owner, startNanos, options.needsDefaultTag())) {
        PublicApiTransformer.install(instrumentation, log);
        if (result != null) {
          PublicRoute.loggedIn(result, call, startNanos, options.needsDefaultTag(), log);
        }
      }
    }
  }

  private final class UntaggedExit extends Exit {
    private final SessionRequest request;

    UntaggedExit(SessionRequest request) {
      this.request = request;
    }

    @Override
    void ended(@Nullable Object result, @Nullable Throwable failure) {
      request.follow(failure);
    }
  }

  private final class ParameterExit extends Exit {
    private final Call call;

    ParameterExit(Call call) {
      this.call = call;
    }

    @Override
    void ended(@Nullable Object result, @Nullable Throwable failure)
        throws ReflectiveOperationException {
      // Until a request has been tagged, no parameter is on loan.
      if (failure == null && tagger != null) {
        TagParameter.setByJob(call);
      }
    }
  }

  private final class ClosingExit extends Exit {
    private final AutoCloseable opened;

    ClosingExit(AutoCloseable opened) {
      this.opened = opened;
    }

    @Override
    void ended(@Nullable Object result, @Nullable Throwable failure) throws Exception {
      opened.close();
    }
  }
}
