package dev.snowtag.agent;

import dev.snowtag.agent.driver.DriverHook;
import dev.snowtag.agent.weave.Call;
import dev.snowtag.agent.weave.Transformer;
import dev.snowtag.tags.internal.Action;
import dev.snowtag.tags.internal.Tagger;
import dev.snowtag.tags.internal.config.Diagnostics;
import dev.snowtag.tags.internal.config.Environment;
import dev.snowtag.tags.internal.context.Scope;
import dev.snowtag.tags.internal.format.Keys;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What woven methods call. Nothing is thrown from here into the job. */
final class Hooks implements Function<Object, Object> {
  private final Transformer transformer;
  private final Diagnostics log;
  private final Flags flags;
  private volatile @Nullable Tagger tagger;

  Hooks(Flags flags, Transformer transformer, Diagnostics log) {
    this.flags = flags;
    this.transformer = transformer;
    this.log = log;
  }

  synchronized void readOptionsAgain() {
    tagger = null;
  }

  /** Narrower types would add a bridge method, and so a frame to each stack walk. */
  @Override
  public Object apply(Object hook) {
    try {
      if (hook instanceof String) {
        // Methods of one annotated class call each other, and methods recurse: that is one step.
        boolean isOpen = hook.equals(Scope.innermost(Keys.SCOPE));
        return new Exit(isOpen ? null : Scope.open(Keys.SCOPE, (String) hook));
      }
      Call call = new Call((Object[]) hook);
      switch (call.feed()) {
        case REQUEST:
          return new DriverHook(tagger(), call, transformer.hasSeenTracing());
        case ACTION:
          return new Exit(Action.open(call.method()));
      }
    } catch (Throwable fault) {
      log.fault("hooking a method", "some queries go untagged", fault);
    }
    return new Exit(null);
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
        current = new Tagger(flags.repaired(log), Environment.ofThisJvm(), log);
        tagger = current;
      }
      return current;
    }
  }

  private final class Exit implements Consumer<@Nullable Object> {
    private final @Nullable AutoCloseable opened;

    Exit(@Nullable AutoCloseable opened) {
      this.opened = opened;
    }

    @Override
    public void accept(@Nullable Object outcome) {
      try {
        if (opened != null) {
          opened.close();
        }
      } catch (Throwable fault) {
        log.fault("closing a scope", "later queries may still name it", fault);
      }
    }
  }
}
