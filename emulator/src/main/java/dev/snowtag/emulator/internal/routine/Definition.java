package dev.snowtag.emulator.internal.routine;

import dev.snowtag.emulator.internal.routine.Signature.Family;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What CREATE FUNCTION or CREATE PROCEDURE says.
 *
 * @param defaults the SQL for the parameters that a call may leave out, by name
 * @param results one column named after the routine, unless it returns a table
 * @param strict whether a NULL argument gives NULL with no call
 * @param options those that only listings show; to read and to change
 */
record Definition(
    Family family,
    ObjectName name,
    List<Column> parameters,
    Map<String, String> defaults,
    List<Column> results,
    Form form,
    boolean strict,
    boolean callersRights,
    String language,
    Body body,
    Map<String, String> options) {
  /** How many rows go in and come out. A procedure counts as scalar. */
  enum Form {
    SCALAR,
    TABLE,
    AGGREGATE
  }

  /** What it runs. */
  sealed interface Body {}

  record Sql(String text) implements Body {}

  /** One that the emulator cannot run, for the want of this feature. */
  record Refused(String feature, @Nullable String text) implements Body {}

  /**
   * Where a Java handler is.
   *
   * @param runtime the version of Java
   * @param targetPath where the compiled source is to be kept
   * @param secrets by the names that the handler has for them
   */
  record Code(
      String handler,
      int runtime,
      boolean usesSnowpark,
      List<String> imports,
      @Nullable String source,
      @Nullable String targetPath,
      Map<String, ObjectName> secrets)
      implements Body {}

  /** The body of a Java routine. */
  Code code() {
    return (Code) body;
  }

  /** The body as it was written, if it was. */
  @Nullable String source() {
    return body instanceof Sql sql
        ? sql.text()
        : body instanceof Refused refused ? refused.text() : code().source();
  }

  Definition withName(ObjectName newName) {
    return new Definition(
        family,
        newName,
        parameters,
        defaults,
        results,
        form,
        strict,
        callersRights,
        language,
        body,
        new ConcurrentHashMap<>(options));
  }

  boolean returnsTable() {
    return form == Form.TABLE;
  }

  Signature signature() {
    return Signature.of(family, name, parameters.stream().map(Column::type).toList());
  }

  /** The type that a scalar function or a procedure returns. */
  SqlType resultType() {
    return results.get(0).type();
  }
}
