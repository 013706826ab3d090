package dev.snowtag.emulator.internal.commands;

import dev.snowtag.emulator.internal.engine.Bindings;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Parameter;
import dev.snowtag.emulator.internal.engine.Request;
import dev.snowtag.emulator.internal.result.ResultWriter;
import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Nanoseconds;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import dev.snowtag.emulator.internal.stage.StageLocation;
import dev.snowtag.emulator.internal.stage.StagedFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a batch of {@code INSERT … VALUES (?, ?)} as one {@code INSERT … SELECT} over its binds. */
final class BatchInsert {
  /** The table function that gives the request's binds, in columns named by {@link #column}. */
  static final ObjectName ROWS = ObjectName.of("SYSTEM$BOUND_ROWS");

  private static final Set<String> NOT_IN_A_SELECT_LIST = Set.of("DEFAULT", "SELECT", ":");

  private BatchInsert() {}

  /** Whether the driver may send this statement's batch in one request, not one a row. */
  static boolean takesBatches(TokenCursor cursor) {
    return rewrite(cursor) != null;
  }

  static String asOneInsert(TokenCursor cursor) {
    String sql = rewrite(cursor);
    if (sql == null) {
      throw SqlError.unsupported("array binds outside a plain INSERT … VALUES");
    }
    return sql;
  }

  static Relation rows(Execution execution) {
    Request request = execution.query().request();
    int width = Bindings.countIn(request.sql());
    String stage = request.bindings().stage();
    return execution.relation(
        stage == null
            ? inline(request.bindings(), width, execution)
            : staged(execution.stage(stage + "/"), width, execution));
  }

  private static @Nullable String rewrite(TokenCursor cursor) {
    cursor.reset(0);
    if (!cursor.accept("INSERT", "INTO")) {
      return null;
    }
    while (!cursor.atEnd() && !cursor.at("VALUES") && !cursor.at("SELECT")) {
      cursor.skip();
    }
    String target = cursor.textFrom(0);
    if (!cursor.accept("VALUES", "(") || Bindings.countIn(target) > 0) {
      return null;
    }
    StringBuilder sql = new StringBuilder(target).append(" SELECT ");
    int copied = cursor.peek().start();
    for (int depth = 1; depth > 0; ) {
      Token token = cursor.next();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (NOT_IN_A_SELECT_LIST.stream().anyMatch(token::is)) {
        return null;
      } else if (depth == 0 || token.kind() == Token.Kind.BIND) {
        sql.append(cursor.sql(), copied, token.start());
        sql.append(depth == 0 ? "" : " " + column(Integer.parseInt(token.value())) + " ");
        copied = token.end();
      }
    }
    return cursor.atEnd() ? sql + " FROM TABLE(" + ROWS + "())" : null;
  }

  private static String column(int position) {
    return "BIND$" + position;
  }

  private static StoredResult inline(Bindings bindings, int width, Execution execution) {
    List<Bindings.Binding> binds = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (int position = 1; position <= width; position++) {
      Bindings.Binding bind = bindings.byName().get(Integer.toString(position));
      if (bind == null || (position > 1 && bind.values().size() != binds.get(0).values().size())) {
        throw SqlError.bindNotSet("?");
      }
      binds.add(bind);
      columns.add(new Column(column(position), typeOf(bind)));
    }
    int count = binds.isEmpty() ? 0 : binds.get(0).values().size();
    ZoneId zone = ZoneId.of(execution.query().parameters().get(Parameter.TIMEZONE));
    Iterable<List<@Nullable Object>> rows =
        () ->
            IntStream.range(0, count).mapToObj(row -> decode(binds, columns, row, zone)).iterator();
    return execution.reply().rows(columns, rows);
  }

  private static List<@Nullable Object> decode(
      List<Bindings.Binding> binds, List<Column> columns, int row, ZoneId zone) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < binds.size(); i++) {
      Object value = binds.get(i).decode(row);
      boolean asText = columns.get(i).type().is(SqlType.Kind.VARCHAR);
      values.add(asText && value instanceof Temporal time ? text(time, zone) : value);
    }
    return values;
  }

  private static String text(Temporal time, ZoneId zone) {
    if (time instanceof LocalTime) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
    return DateTimeFormatter.ISO_DATE_TIME.format(
        time instanceof Instant instant ? OffsetDateTime.ofInstant(instant, zone) : time);
  }

  /** The one type that holds all of a bind's values. */
  private static SqlType typeOf(Bindings.Binding bind) {
    Object other = null;
    int wholeDigits = 0;
    int scale = 0;
    for (int row = 0; row < bind.values().size(); row++) {
      Object value = bind.decode(row);
      if (value instanceof BigDecimal number) {
        wholeDigits = Math.max(wholeDigits, Math.max(1, number.precision() - number.scale()));
        scale = Math.max(scale, number.scale());
      } else if (value instanceof String || Nanoseconds.areIn(value)) {
        // As text, a time's last digits reach the column, which drops or refuses them.
        return SqlType.VARCHAR;
      } else if (value != null) {
        other = value;
      }
    }
    if (wholeDigits == 0) {
      return Value.of(other).type();
    }
    // As text, numbers too different to share a type still reach their column exactly.
    return wholeDigits + scale > SqlType.MAX_PRECISION
        ? SqlType.VARCHAR
        : SqlType.number(wholeDigits + scale, scale);
  }

  /** The files have no types, so as in Snowflake each value is text until its column casts it. */
  private static StoredResult staged(StageLocation location, int width, Execution execution) {
    List<Column> columns =
        IntStream.rangeClosed(1, width)
            .mapToObj(position -> new Column(column(position), SqlType.VARCHAR))
            .toList();
    // The driver numbers its files from 1.
    List<StagedFile> files = new ArrayList<>(location.files());
    files.sort(Comparator.comparingInt(file -> file.path().length()));
    try (ResultWriter rows = new ResultWriter(columns, execution.account().newFile())) {
      for (StagedFile file : files) {
        BindFile.read(file.file(), width, rows);
        Files.delete(file.file());
      }
      return rows.finish();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
