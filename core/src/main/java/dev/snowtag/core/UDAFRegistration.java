package dev.snowtag.core;

import static java.util.Objects.requireNonNull;

import dev.snowtag.core.internal.routines.Declaration;
import dev.snowtag.core.internal.routines.Routines;
import dev.snowtag.core.udaf.JavaUDAF;
import org.jspecify.annotations.Nullable;

/** Registers aggregate functions. {@link Session#udaf} gives it. */
public final class UDAFRegistration {
  private final Routines routines;

  UDAFRegistration(Routines routines) {
    this.routines = routines;
  }

  /** Registers a function under a made-up name, until the session ends. */
  public AggregateFunction registerTemporary(JavaUDAF udaf) {
    return register(null, udaf, null);
  }

  /** Registers a function that SQL can call by this name, until the session ends. */
  public AggregateFunction registerTemporary(String funcName, JavaUDAF udaf) {
    return register(funcName, udaf, null);
  }

  /** Registers a function for all sessions. Its files stay at that place on a permanent stage. */
  public AggregateFunction registerPermanent(String funcName, JavaUDAF udaf, String stageLocation) {
    return register(funcName, udaf, requireNonNull(stageLocation, "stageLocation"));
  }

  private AggregateFunction register(@Nullable String name, JavaUDAF udaf, @Nullable String stage) {
    return new AggregateFunction(routines.register(Declaration.aggregate(udaf), name, stage));
  }
}
