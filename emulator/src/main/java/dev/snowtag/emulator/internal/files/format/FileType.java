package dev.snowtag.emulator.internal.files.format;

import java.util.Set;

/** The types of file that the emulator reads. */
public enum FileType {
  CSV,
  JSON,
  PARQUET,
  AVRO,
  ORC,
  XML;

  /** The options that a format of this type may have. */
  Set<String> options() {
    String own =
        switch (this) {
          case CSV ->
              """
              RECORD_DELIMITER FIELD_DELIMITER MULTI_LINE FILE_EXTENSION PARSE_HEADER SKIP_HEADER
              SKIP_BLANK_LINES DATE_FORMAT TIME_FORMAT TIMESTAMP_FORMAT BINARY_FORMAT ESCAPE
              ESCAPE_UNENCLOSED_FIELD TRIM_SPACE FIELD_OPTIONALLY_ENCLOSED_BY NULL_IF
              ERROR_ON_COLUMN_COUNT_MISMATCH EMPTY_FIELD_AS_NULL SKIP_BYTE_ORDER_MARK ENCODING
              VALIDATE_UTF8
              """;
          case JSON ->
              """
              DATE_FORMAT TIME_FORMAT TIMESTAMP_FORMAT BINARY_FORMAT TRIM_SPACE MULTI_LINE NULL_IF
              FILE_EXTENSION ENABLE_OCTAL ALLOW_DUPLICATE STRIP_OUTER_ARRAY STRIP_NULL_VALUES
              IGNORE_UTF8_ERRORS SKIP_BYTE_ORDER_MARK
              """;
          case PARQUET ->
              """
              SNAPPY_COMPRESSION BINARY_AS_TEXT TRIM_SPACE USE_LOGICAL_TYPE USE_VECTORIZED_SCANNER
              NULL_IF
              """;
          case AVRO, ORC -> "TRIM_SPACE NULL_IF";
          case XML ->
              """
              IGNORE_UTF8_ERRORS PRESERVE_SPACE STRIP_OUTER_ELEMENT DISABLE_AUTO_CONVERT
              DISABLE_SNOWFLAKE_DATA SKIP_BYTE_ORDER_MARK
              """;
        };
    return Set.of(("TYPE COMMENT COMPRESSION REPLACE_INVALID_CHARACTERS " + own).split("\\s+"));
  }
}
