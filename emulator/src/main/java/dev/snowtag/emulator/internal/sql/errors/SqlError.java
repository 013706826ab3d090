package dev.snowtag.emulator.internal.sql.errors;

import java.util.Locale;

/** A statement's failure, with the code, SQLSTATE and message that Snowflake would give. */
public final class SqlError extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final String COMPILATION = "SQL compilation error:";

  private final ErrorCode code;
  private final int number;

  public SqlError(ErrorCode code, String message) {
    this(code, code.number(), message);
  }

  private SqlError(ErrorCode code, int number, String message) {
    super(message);
    this.code = code;
    this.number = number;
  }

  /** An exception that a block has declared. */
  public static SqlError raised(int number, String message) {
    return new SqlError(ErrorCode.RAISED, number, message);
  }

  /** An error found before the statement runs. */
  public static SqlError compilation(ErrorCode code, String detail) {
    return new SqlError(code, COMPILATION + "\n" + detail);
  }

  public static SqlError syntax(String sql, int offset, String found) {
    return compilation(
        ErrorCode.SYNTAX, "syntax error " + place(sql, offset) + " unexpected '" + found + "'.");
  }

  public static SqlError invalidIdentifier(String sql, int offset, Object name) {
    return new SqlError(
        ErrorCode.INVALID_IDENTIFIER,
        COMPILATION + " error " + place(sql, offset) + "\ninvalid identifier '" + name + "'");
  }

  /** A missing object of a kind such as {@code Table} or {@code Stage}. */
  public static SqlError doesNotExist(String kind, Object name) {
    boolean table = kind.equals("Object") || kind.equals("Table");
    return compilation(
        table ? ErrorCode.TABLE_NOT_FOUND : ErrorCode.OBJECT_NOT_FOUND,
        kind + " '" + name + "' does not exist or not authorized.");
  }

  /** What USE and SHOW say of a missing database, schema or warehouse. */
  public static SqlError noSuchObject() {
    return compilation(
        ErrorCode.CANNOT_USE_OBJECT, "Object does not exist, or operation cannot be performed.");
  }

  public static SqlError alreadyExists(Object name) {
    return compilation(ErrorCode.ALREADY_EXISTS, "Object '" + name + "' already exists.");
  }

  public static SqlError unknownParameter(String name) {
    return compilation(ErrorCode.UNKNOWN_PARAMETER, "invalid parameter '" + name + "'");
  }

  public static SqlError invalidValue(String parameter, String value) {
    return compilation(
        ErrorCode.INVALID_VALUE, "invalid value [" + value + "] for parameter '" + parameter + "'");
  }

  /** A bind, as SQL spells it, that the request has no value for. */
  public static SqlError bindNotSet(String bind) {
    return compilation(ErrorCode.BIND_NOT_SET, "Bind variable " + bind + " not set.");
  }

  public static SqlError wrongValueCount(int columns, int values) {
    return compilation(
        ErrorCode.WRONG_VALUE_COUNT,
        "Insert value list does not match column list expecting " + columns + " but got " + values);
  }

  public static SqlError fileNotFound(String path) {
    return new SqlError(ErrorCode.FILE_NOT_FOUND, "Remote file '" + path + "' was not found.");
  }

  /** What Snowflake can do and the emulator cannot. */
  public static SqlError unsupported(String feature) {
    return new SqlError(
        ErrorCode.UNSUPPORTED, "Unsupported feature '" + feature + "' in the emulator.");
  }

  public static SqlError noCurrent(String kind) {
    return new SqlError(
        kind.equals("database") ? ErrorCode.NO_CURRENT_DATABASE : ErrorCode.NO_CURRENT_SCHEMA,
        "Cannot perform operation. This session does not have a current %s. Call 'USE %s', or use a qualified name."
            .formatted(kind, kind.toUpperCase(Locale.ROOT)));
  }

  public ErrorCode code() {
    return code;
  }

  public int number() {
    return number;
  }

  public SqlError withMessage(String message) {
    return new SqlError(code, number, message);
  }

  /** An offset in SQL, as messages give it. */
  public static String place(String sql, int offset) {
    long line = 1 + sql.chars().limit(offset).filter(c -> c == '\n').count();
    return "line " + line + " at position " + (offset - sql.lastIndexOf('\n', offset - 1) - 1);
  }
}
