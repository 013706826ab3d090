package dev.snowtag.emulator.internal.routine;

import dev.snowtag.emulator.internal.engine.Execution;
import java.time.Instant;

/** A function or procedure that has been created. */
sealed interface Routine extends AutoCloseable permits JavaRoutine, RefusedRoutine, SqlRoutine {
  Definition definition();

  Instant created();

  /** Keeps it usable until the statement has ended, even if it is dropped meanwhile. */
  default void holdFor(Execution execution) {}

  @Override
  default void close() {}
}
