package dev.snowtag.emulator.internal.script;

import static java.util.Objects.requireNonNull;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An exception on its way to its handler, which is known from where it was raised. */
final class Raised extends RuntimeException {
  static final String STATEMENT_ERROR = "STATEMENT_ERROR";
  static final String EXPRESSION_ERROR = "EXPRESSION_ERROR";

  private static final long serialVersionUID = 1;

  /** A handler that caught a refusal would take a branch that Snowflake never takes. */
  private static final Set<ErrorCode> UNCATCHABLE =
      Set.of(
          ErrorCode.UNSUPPORTED,
          ErrorCode.TRANSACTION_LOST,
          ErrorCode.CANCELLED,
          ErrorCode.TIMED_OUT);

  /** A WHEN clause of a block's EXCEPTION section. */
  record Handler(List<String> names, boolean continues, Step body) {}

  /** The line and position of the statement that raised it. */
  @Nullable String place;

  private final String type;
  private final SqlError error;
  private transient @Nullable Handler handler;
  private transient @Nullable Frame body;

  Raised(String type, SqlError error, Frame where) {
    super(null, null, false, false);
    if (UNCATCHABLE.contains(error.code())) {
      throw error;
    }
    this.type = type;
    this.error = error;
    for (Frame frame = where; frame != null && handler == null; frame = frame.parent) {
      Frame candidate = frame;
      handler =
          frame.handlers.stream()
              .filter(it -> it.names().stream().anyMatch(name -> isNamed(name, candidate)))
              .findFirst()
              .orElse(null);
      body = frame;
    }
  }

  /** The same exception, from a handler. */
  Raised again(Frame where) {
    return new Raised(type, error, where);
  }

  /** Runs a handler that lets the block go on. Any other exception passes. */
  Step.@Nullable Jump handleAndContinue() {
    return handle(handler != null && handler.continues());
  }

  /** Runs a handler of the block that has this body. Any other exception passes. */
  Step.@Nullable Jump handleAndExit(Frame blockBody) {
    return handle(body == blockBody);
  }

  SqlError asError() {
    return error.withMessage(
        "Uncaught exception of type '%s' on %s : %s".formatted(type, place, error.getMessage()));
  }

  /** Two declarations of one name are two exceptions. */
  @SuppressWarnings("ReferenceEquality")
  private boolean isNamed(String name, Frame scope) {
    return name.equals("OTHER")
        || (type.equals(name)
            && (error.code() != ErrorCode.RAISED
                || name.equals(STATEMENT_ERROR)
                || scope.find(name) == error));
  }

  private Step.@Nullable Jump handle(boolean here) {
    if (!here || handler == null) {
      throw this;
    }
    // Beside the block's body, so that the block's own handlers do not catch what this one raises.
    Frame frame = requireNonNull(requireNonNull(body).parent).inner();
    frame.declare(Frame.HANDLED, this);
    frame.declare("SQLCODE", new Frame.Variable(Value.of(error.number())));
    frame.declare("SQLERRM", new Frame.Variable(Value.of(error.getMessage())));
    frame.declare("SQLSTATE", new Frame.Variable(Value.of(error.code().sqlState())));
    return handler.body().run(frame);
  }
}
