package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import org.jspecify.annotations.Nullable;

/** A family of statements. Each is asked in turn, and null means "not mine". */
public non-sealed interface CommandHandler extends Extension {
  /** Reads a statement from its first token. It must change nothing: its action does that. */
  @Nullable Command parse(TokenCursor cursor, Execution execution);
}
