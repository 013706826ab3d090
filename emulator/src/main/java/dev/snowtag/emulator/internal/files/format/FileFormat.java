package dev.snowtag.emulator.internal.files.format;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.nio.charset.CodingErrorAction;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A type of file with its options, which are known to be valid for it. */
public record FileFormat(FileType type, Options options) {
  private static final Set<String> NOT_FLAGS =
      Set.of(
          "TYPE",
          "COMMENT",
          "COMPRESSION",
          "RECORD_DELIMITER",
          "FIELD_DELIMITER",
          "FILE_EXTENSION",
          "SKIP_HEADER",
          "ESCAPE",
          "ESCAPE_UNENCLOSED_FIELD",
          "FIELD_OPTIONALLY_ENCLOSED_BY",
          "NULL_IF",
          "ENCODING");

  /** Checks the options, TYPE among them. */
  public static FileFormat of(Options options) {
    String type = options.choice("TYPE", "CSV", "JSON", "PARQUET", "AVRO", "XML", "ORC");

    FileFormat format = new FileFormat(FileType.valueOf(type), options);
    format.check();
    return format;
  }

  private void check() {
    for (String name : options.names()) {
      if (!type.options().contains(name)) {
        throw SqlError.compilation(
            ErrorCode.OPTION_OF_ANOTHER_FORMAT,
            "Option " + name + " is not valid for file format type " + type + ".");
      } else if (!NOT_FLAGS.contains(name) && !name.endsWith("_FORMAT")) {
        options.flag(name, false);
      }
    }
    if (options.flag("ENABLE_OCTAL", false)) {
      throw SqlError.unsupported("ENABLE_OCTAL");
    }
    options.choice("BINARY_FORMAT", "HEX", "BASE64", "UTF8", "UTF-8");
    compression();
    nullIf();
    if (type == FileType.CSV) {
      CsvDialect.of(options);
    }
  }

  /** The compression of whole files; null for AUTO. Parquet's option is about its pages. */
  public @Nullable Compression compression() {
    if (type == FileType.PARQUET) {
      options.choice("COMPRESSION", "AUTO", "LZO", "SNAPPY", "NONE");
      return null;
    }
    String name =
        options.choice(
            "COMPRESSION",
            "AUTO",
            "GZIP",
            "BZ2",
            "BROTLI",
            "ZSTD",
            "DEFLATE",
            "RAW_DEFLATE",
            "NONE");
    return name.equals("AUTO") ? null : Compression.valueOf(name);
  }

  /** The texts that stand for NULL. */
  public List<String> nullIf() {
    return options.strings("NULL_IF", List.of("\\N"));
  }

  public boolean trimsSpace() {
    return options.flag("TRIM_SPACE", false);
  }

  public boolean hasHeaderNames() {
    return options.flag("PARSE_HEADER", false);
  }

  /** What to do with bytes that are not valid in the file's encoding. */
  public CodingErrorAction onInvalidCharacter() {
    return options.flag("REPLACE_INVALID_CHARACTERS", false)
            || options.flag("IGNORE_UTF8_ERRORS", false)
        ? CodingErrorAction.REPLACE
        : CodingErrorAction.REPORT;
  }

  /**
   * How values of a type are written, as a string constant for TO_CHAR, TO_DATE and their like;
   * null where a plain cast does it.
   */
  public @Nullable String modelOf(SqlType type) {
    String option = (type.isTimestamp() ? "TIMESTAMP" : type.kind()) + "_FORMAT";
    String model = options.keyword(option, "AUTO");
    if (model.equals("AUTO") || model.equals("HEX")) {
      return null;
    }
    return type.is(SqlType.Kind.BINARY)
        ? Lexer.literal(model.replace("UTF8", "UTF-8"))
        : options.sql(option);
  }
}
