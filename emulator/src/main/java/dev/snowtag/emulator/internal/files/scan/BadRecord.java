package dev.snowtag.emulator.internal.files.scan;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** A record that cannot be read. It has no stack trace, as a file may hold a million of them. */
final class BadRecord extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;
  private final int field;
  private final boolean fatal;

  private BadRecord(ErrorCode code, String message, int field, boolean fatal) {
    super(message, null, false, false);
    this.code = code;
    this.field = field;
    this.fatal = fatal;
  }

  /** The reader has passed the record, and can go on with the next. */
  static BadRecord skipped(ErrorCode code, String message, int field) {
    return new BadRecord(code, message, field, false);
  }

  /** Nothing more can be read from the file. */
  static BadRecord fatal(ErrorCode code, String message) {
    return new BadRecord(code, message, -1, true);
  }

  /** The file's bytes could not be decompressed or decoded. */
  static BadRecord unreadable(IOException cause) {
    return cause instanceof CharacterCodingException
        ? fatal(
            ErrorCode.INVALID_ENCODING,
            "Invalid character encoding: the bytes are not valid in the file's ENCODING")
        : fatal(
            ErrorCode.CANNOT_DECOMPRESS,
            "Invalid data encountered during decompression: "
                + requireNonNullElse(cause.getMessage(), "the file ends too early"));
  }

  int field() {
    return field;
  }

  BadRecord inField(int otherField) {
    return new BadRecord(code, String.valueOf(getMessage()), otherField, fatal);
  }

  boolean isFatal() {
    return fatal;
  }

  Fault at(long row, Fault.@Nullable Place place) {
    return new Fault(new SqlError(code, String.valueOf(getMessage())), row, field, place);
  }
}
