package dev.snowtag.core;

import static java.util.Objects.requireNonNull;

import dev.snowtag.core.internal.routines.Declaration;
import dev.snowtag.core.internal.routines.Routines;
import dev.snowtag.core.udtf.JavaUDTF;
import org.jspecify.annotations.Nullable;

/** Registers table functions. {@link Session#udtf} gives it. */
public final class UDTFRegistration {
  private final Routines routines;

  UDTFRegistration(Routines routines) {
    this.routines = routines;
  }

  /** Registers a function under a made-up name, until the session ends. */
  public TableFunction registerTemporary(JavaUDTF udtf) {
    return register(null, udtf, null);
  }

  /** Registers a function that SQL can call by this name, until the session ends. */
  public TableFunction registerTemporary(String funcName, JavaUDTF udtf) {
    return register(funcName, udtf, null);
  }

  /** Registers a function for all sessions. Its files stay at that place on a permanent stage. */
  public TableFunction registerPermanent(String funcName, JavaUDTF udtf, String stageLocation) {
    return register(funcName, udtf, requireNonNull(stageLocation, "stageLocation"));
  }

  private TableFunction register(
      @Nullable String name, JavaUDTF udtf, @Nullable String stageLocation) {
    return new TableFunction(
        routines.register(Declaration.table(udtf, new Row.Values()), name, stageLocation));
  }
}
