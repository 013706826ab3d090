package dev.snowtag.cli.output;

import org.jspecify.annotations.Nullable;

/** A problem that the user can act on. It is shown as its message, with no stack trace. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ExitCode exitCode;

  private Failure(ExitCode exitCode, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.exitCode = exitCode;
  }

  public static Failure badInput(String message) {
    return new Failure(ExitCode.BAD_INPUT, message, null);
  }

  public static Failure notFound(String message) {
    return new Failure(ExitCode.NOT_FOUND, message, null);
  }

  public static Failure failed(String message) {
    return new Failure(ExitCode.FAILED, message, null);
  }

  public static Failure failed(String what, Throwable cause) {
    String reason = cause.getMessage() == null ? cause.toString() : cause.getMessage();
    return new Failure(ExitCode.FAILED, what + ": " + reason, cause);
  }

  /** For a message that stands in for its cause's. */
  public static Failure explaining(Throwable cause, String message) {
    return new Failure(ExitCode.FAILED, message, cause);
  }

  public ExitCode exitCode() {
    return exitCode;
  }
}
