package dev.snowtag.emulator.internal.files.format;

import dev.snowtag.emulator.internal.sql.Plan;
import dev.snowtag.emulator.internal.sql.SqlContext;
import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.functions.Nanoseconds;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lends the translator to COPY, so that a file's values are converted by the same casts as any
 * others.
 *
 * @param variables DuckDB expressions that Snowflake SQL may name as {@code $name}
 * @param files what {@code FROM @stage} reads, if not the stage itself
 */
public record FormatContext(
    SqlContext session, FileFormat format, Map<String, Value> variables, @Nullable Relation files)
    implements SqlContext {

  public FormatContext(SqlContext session, FileFormat format) {
    this(session, format, Map.of(), null);
  }

  /**
   * The Snowflake SQL that reads text as a value of a type, by the format's DATE_FORMAT or such.
   */
  public String reading(String text, SqlType type) {
    String model = format.modelOf(type);
    if (model == null) {
      return text;
    }
    // TO_TIMESTAMP and TO_TIME know nothing of the scale, and would refuse digits that it drops.
    boolean cut = type.isTemporal() && !Nanoseconds.areKeptBy(type);
    String input = cut ? "REGEXP_REPLACE(" + text + ", '([.][0-9]{6})[0-9]+', '\\\\1')" : text;
    return "TO_%s(%s, %s)".formatted(type.kind(), input, model);
  }

  /** A value as the format writes it. */
  public Value text(Value value) {
    String model = format.modelOf(value.type());
    return apply(model == null ? "TO_CHAR($VALUE)" : "TO_CHAR($VALUE, " + model + ")", value);
  }

  /** Translates an expression in which {@code $VALUE} is that value. */
  public Value apply(String expression, Value value) {
    return Translator.expression(
        new TokenCursor(expression),
        new FormatContext(session, format, Map.of("VALUE", value), null));
  }

  /** Translates a statement whose {@code FROM @stage} reads these rows. */
  public Plan translate(String statement, Relation rows) {
    return Translator.translate(
        new TokenCursor(statement), new FormatContext(session, format, variables, rows));
  }

  @Override
  public Catalog catalog() {
    return session.catalog();
  }

  @Override
  public @Nullable String database() {
    return session.database();
  }

  @Override
  public @Nullable String schema() {
    return session.schema();
  }

  @Override
  public Instant now() {
    return session.now();
  }

  @Override
  public @Nullable String parameter(String name) {
    return session.parameter(name);
  }

  @Override
  public @Nullable Value variable(String name) {
    return variables.containsKey(name) ? variables.get(name) : session.variable(name);
  }

  @Override
  public @Nullable Value bind(String name) {
    return session.bind(name);
  }

  @Override
  public @Nullable Value function(ObjectName name, List<Value> arguments) {
    return session.function(name, arguments);
  }

  @Override
  public Relation stagedFiles(String location, Map<String, String> options, int highestPosition) {
    return files != null ? files : session.stagedFiles(location, options, highestPosition);
  }
}
