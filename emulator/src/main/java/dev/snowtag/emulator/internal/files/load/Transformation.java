package dev.snowtag.emulator.internal.files.load;

import dev.snowtag.emulator.internal.files.format.FileType;
import dev.snowtag.emulator.internal.files.format.FormatContext;
import dev.snowtag.emulator.internal.files.scan.Metadata;
import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.SqlType.Kind;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The select list of {@code COPY INTO table FROM (SELECT … FROM @stage)}. Each item is translated
 * by itself, so that a row's failure can be traced to its column.
 *
 * @param items expressions in which the file's columns have become variables: see {@link #field}
 */
record Transformation(List<String> items, int highestPosition) {
  private static final int MAX_POSITION = 10_000;
  private static final Pattern MEMBER = Pattern.compile("\\$FIELD\\$1:[\\w.\"]+ ?");
  private static final Pattern CAST_OF_FIELD =
      Pattern.compile(
          "(?is)(\\$FIELD\\$\\d+(?::[\\w.\"]+)?) ?:: ?(DATE|TIME|TIMESTAMP(?:_[NL]?TZ)?|BINARY)\\b.*");

  /** The variable that stands for {@code $position}. That of a METADATA$ column has its name. */
  static String field(int position) {
    return "FIELD$" + position;
  }

  /** Takes what stands between SELECT and FROM. */
  static Transformation parse(TokenCursor cursor) {
    if (cursor.at("DISTINCT")) {
      throw SqlError.unsupported("DISTINCT in COPY");
    }
    List<String> items = new ArrayList<>();
    StringBuilder item = new StringBuilder();
    int highest = 0;
    int depth = 0;
    while (depth > 0 || !cursor.at("FROM") || item.toString().matches("(?is).*\\bDISTINCT ")) {
      if (cursor.peek().isName() && cursor.peek(1).is(".") && isColumn(cursor.peek(2))) {
        cursor.reset(cursor.position() + 2);
      }
      Token token = cursor.next();

      depth += isAny(token, "(", "[", "{") ? 1 : isAny(token, ")", "]", "}") ? -1 : 0;
      if (depth == 0 && token.is(",")) {
        items.add(item.toString());
        item.setLength(0);
      } else if (item.isEmpty() && token.is("*")) {
        highest = Math.max(highest, 1);
        item.append('*');
      } else if (position(token) > 0) {
        highest = Math.max(highest, position(token));
        item.append('$').append(field(position(token)));
      } else if (isColumn(token)) {
        item.append('$').append(token.value());
      } else if (token.kind() == Token.Kind.BIND) {
        item.append(" :").append(token.value());
      } else {
        item.append(cursor.sql(), token.start(), token.end());
      }
      if (!item.isEmpty() && cursor.peek().start() > token.end()) {
        item.append(' ');
      }
    }
    items.add(item.toString());
    if (highest > MAX_POSITION) {
      throw SqlError.unsupported("positions above $" + MAX_POSITION);
    }
    return new Transformation(items, highest);
  }

  /** The items' values for these columns, given those of the variables. */
  List<Value> values(List<Column> targets, FormatContext context) {
    return IntStream.range(0, items.size())
        .mapToObj(i -> value(withCast(items.get(i), targets.get(i).type()), context))
        .toList();
  }

  /** Spells out the cast of a bare member, so that it is read as {@code $1:day::DATE} would be. */
  private static String withCast(String item, SqlType target) {
    if (target.isSemiStructured() || !MEMBER.matcher(item).matches()) {
      return item;
    }
    // The length is left to the load, which may truncate.
    return item + "::" + (target.is(Kind.VARCHAR) ? SqlType.VARCHAR : target);
  }

  private static Value value(String item, FormatContext context) {
    boolean all = item.strip().equals("*");
    if (all && context.format().type() == FileType.CSV) {
      throw SqlError.compilation(ErrorCode.TRANSFORMATION_HAS_NO_COLUMNS, "SELECT with no columns");
    }
    TokenCursor cursor = new TokenCursor(all ? "$" + field(1) : withFormats(item, context));
    Value value = Translator.expression(cursor, context);
    if (cursor.accept("AS") || !cursor.atEnd()) {
      cursor.identifier();
    }
    cursor.expectEnd();
    return value;
  }

  /** Makes a cast of a field, as in {@code $2::DATE}, read it by the file format. */
  private static String withFormats(String item, FormatContext context) {
    Matcher cast = CAST_OF_FIELD.matcher(item);
    if (!cast.matches() || context.format().modelOf(SqlType.parse(cast.group(2))) == null) {
      return item;
    }
    return context.reading(cast.group(1) + "::VARCHAR", SqlType.parse(cast.group(2)))
        + item.substring(cast.end(1));
  }

  private static boolean isColumn(Token token) {
    return position(token) > 0 || (token.isName() && Metadata.named(token.value()) != null);
  }

  /** The number in {@code $1} or, as Snowpark writes it, {@code "$1"}; else 0. */
  private static int position(Token token) {
    String name =
        switch (token.kind()) {
          case VARIABLE -> "$" + token.value();
          case QUOTED_NAME -> token.value();
          default -> "";
        };
    return name.matches("\\$\\d{1,9}") ? Integer.parseInt(name.substring(1)) : 0;
  }

  private static boolean isAny(Token token, String... symbols) {
    return Arrays.stream(symbols).anyMatch(token::is);
  }
}
