package dev.snowtag.emulator.internal.listing;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Session;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What follows {@code SHOW things}: {@code [LIKE …] [IN …] [STARTS WITH …] [LIMIT …]}.
 *
 * @param scope the account (no parts), a database, a schema or a table
 */
public record ShowFilter(Predicate<String> name, List<String> scope, int limit) {
  /** Lists rows. */
  public interface Rows {
    Stream<List<@Nullable Object>> rows() throws SQLException, IOException;
  }

  /**
   * Reads to the statement's end.
   *
   * @param depth the parts in the name of what holds the things: 1 for schemas, 2 for tables and 3
   *     for columns
   */
  public static ShowFilter parse(TokenCursor cursor, int depth, Execution execution) {
    if (cursor.at("HISTORY")) {
      throw SqlError.unsupported("SHOW … HISTORY");
    }
    Predicate<String> name = like(cursor);
    List<String> scope = scope(cursor, depth, execution);
    if (cursor.accept("STARTS", "WITH")) {
      String prefix = cursor.string();
      name = name.and(text -> text.startsWith(prefix));
    }
    int limit = cursor.accept("LIMIT") ? cursor.integer() : Integer.MAX_VALUE;
    cursor.expectEnd();
    return new ShowFilter(name, scope, limit);
  }

  public static Command command(List<Column> columns, Execution execution, Rows listing) {
    return new Command(
        StatementType.SHOW,
        "SHOW",
        columns,
        () -> execution.reply().rows(columns, listing.rows().toList()));
  }

  /** Takes {@code LIKE 'pattern'}, which ignores case, if it comes next. */
  public static Predicate<String> like(TokenCursor cursor) {
    if (!cursor.accept("LIKE")) {
      return text -> true;
    }
    String regex =
        Pattern.compile("(?s)\\\\?.")
            .matcher(cursor.string())
            .results()
            .map(
                match ->
                    switch (match.group()) {
                      case "%" -> ".*";
                      case "_" -> ".";
                      default -> Pattern.quote(match.group().replaceFirst("(?s)^\\\\(?=.)", ""));
                    })
            .collect(Collectors.joining());
    return Pattern.compile("(?isu)" + regex).asMatchPredicate();
  }

  private static List<String> scope(TokenCursor cursor, int depth, Execution execution) {
    Session.Context context = execution.query().context();
    List<String> current =
        Stream.of(context.database(), context.schema()).takeWhile(Objects::nonNull).toList();
    if (!cursor.accept("IN")) {
      return current.subList(0, Math.min(depth, current.size()));
    } else if (cursor.accept("ACCOUNT")) {
      return List.of();
    }
    int size = depth;
    if (cursor.accept("DATABASE")) {
      size = 1;
    } else if (cursor.accept("SCHEMA")) {
      size = 2;
    } else if (cursor.acceptAny("TABLE", "VIEW")) {
      size = 3;
    }
    boolean unnamed = cursor.atEnd() || cursor.at("STARTS", "WITH") || cursor.at("LIMIT");
    List<String> given = unnamed ? List.of() : execution.name(cursor).parts();
    int missing = size - given.size();
    if (missing < 0 || missing > current.size()) {
      throw SqlError.noSuchObject();
    }
    List<String> scope = Stream.concat(current.stream().limit(missing), given.stream()).toList();
    if (!execution.exists(scope)) {
      throw SqlError.noSuchObject();
    }
    return scope;
  }
}
