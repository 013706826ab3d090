package dev.snowtag.cli.report;

import java.io.IOException;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report's queries, by column. */
final class QueryColumns {
  /** The page's numbers. Times are in milliseconds, and a flag is 0 or 1. */
  enum Figure {
    START,
    ELAPSED,
    COMPILE,
    QUEUE,
    BLOCKED,
    EXECUTION,
    ROWS,
    BYTES,
    CLOUD,
    CREDITS,
    RETRIED,
    AMBIGUOUS,
    /** Equal for queries of one shape. */
    SHAPE,
    /** Which execution of a step it belongs to, counted from 0. */
    UNIT,
    /** The row of the request that it ran inside, or -1. */
    PARENT
  }

  /** The page's texts, other than keys. */
  enum Field {
    ID,
    /** The ID of the request that it ran inside. */
    INSIDE,
    STATUS,
    /** The status of its run. */
    OUTCOME,
    ERROR,
    SQL,
    /** The indexes of the findings that count it, with spaces between. */
    FINDINGS,
    /** The step whose execution it is part of. */
    STEP,
    /** The file and line that a person should open. */
    SOURCE,
    /** Its app, or else what it has for a tag. */
    ROOT,
    /** Its frames, a line each. */
    PATH
  }

  private final Map<Figure, NumberColumn> figures = new EnumMap<>(Figure.class);
  private final Map<Field, TextColumn> fields = new EnumMap<>(Field.class);
  private final Map<String, TextColumn> keys = new LinkedHashMap<>();
  private int[] rowsByIdCode = {-1};
  private int count;
  private int earlier;

  /** Returns the row of one more query. */
  int addRow(boolean beganBeforePeriod) {
    earlier += beganBeforePeriod ? 1 : 0;
    return count++;
  }

  /** Puts the rows in order of start, with a request before the statements inside it. */
  void sort() {
    Comparator<Integer> byStart =
        Comparator.<Integer>comparingDouble(figure(Figure.START)::get)
            .thenComparing(row -> field(Field.INSIDE).get(row) != null)
            .thenComparingDouble(figure(Figure.ELAPSED)::get)
            .thenComparing(row -> String.valueOf(field(Field.ID).get(row)));
    int[] order = IntStream.range(0, count).boxed().sorted(byStart).mapToInt(row -> row).toArray();
    figures.values().forEach(column -> column.reorder(order));
    fields.values().forEach(column -> column.reorder(order));
    keys.values().forEach(column -> column.reorder(order));

    rowsByIdCode = new int[count + 1];
    rowsByIdCode[0] = -1;
    for (int row = 0; row < count; row++) {
      rowsByIdCode[field(Field.ID).codeAt(row)] = row;
    }
    for (int row = 0; row < count; row++) {
      figure(Figure.PARENT).set(row, rowOf(field(Field.INSIDE).get(row)));
    }
  }

  /** How many there are, with those that began before the period. */
  int count() {
    return count;
  }

  /** How many began before the period. */
  int earlier() {
    return earlier;
  }

  /** Of the distinct texts. */
  long characters() {
    return Stream.concat(fields.values().stream(), keys.values().stream())
        .mapToLong(TextColumn::characters)
        .sum();
  }

  /** The row of a query once they are sorted, or -1. */
  int rowOf(@Nullable String id) {
    return rowsByIdCode[field(Field.ID).codeOf(id)];
  }

  NumberColumn figure(Figure figure) {
    return figures.computeIfAbsent(figure, first -> new NumberColumn());
  }

  TextColumn field(Field field) {
    return fields.computeIfAbsent(field, first -> new TextColumn());
  }

  TextColumn key(String name) {
    return keys.computeIfAbsent(name, first -> new TextColumn());
  }

  /** Those that some query has. */
  List<String> keyNames() {
    return keys.keySet().stream().filter(name -> !key(name).values().isEmpty()).toList();
  }

  void write(Blocks blocks) throws IOException {
    for (Figure figure : Figure.values()) {
      figure(figure).write(blocks, "figure." + nameOf(figure), count);
    }
    for (Field field : Field.values()) {
      field(field).write(blocks, "field." + nameOf(field), count);
    }
    List<String> names = keyNames();
    for (int i = 0; i < names.size(); i++) {
      key(names.get(i)).write(blocks, "key." + i, count);
    }
  }

  /** What the page calls a figure or a field. */
  static String nameOf(Enum<?> column) {
    return column.name().toLowerCase(Locale.ROOT);
  }
}
