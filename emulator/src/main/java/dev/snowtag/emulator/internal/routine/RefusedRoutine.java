package dev.snowtag.emulator.internal.routine;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.time.Instant;

/** A routine that the emulator cannot run. It is kept, and refused where it is called. */
record RefusedRoutine(Definition definition, SqlError refusal, Instant created) implements Routine {
  @Override
  public void holdFor(Execution execution) {
    throw refusal;
  }
}
