package dev.snowtag.emulator.internal.script;

import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One statement of a block. */
interface Step {
  /** Null where the next statement is to follow. */
  @Nullable Jump run(Frame frame);

  /** A step after which the next one always follows. */
  static Step of(Consumer<Frame> action) {
    return frame -> {
      action.accept(frame);
      return null;
    };
  }

  /** A way out of the statements around a step. */
  sealed interface Jump {}

  record Return(Value value) implements Jump {}

  record ReturnTable(StoredResult rows) implements Jump {}

  /** BREAK, or with {@code again} CONTINUE. Without a label it means the innermost loop. */
  record Leave(@Nullable String label, boolean again) implements Jump {}
}
