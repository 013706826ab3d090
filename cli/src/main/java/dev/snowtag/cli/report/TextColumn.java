package dev.snowtag.cli.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A text for each row. Each is kept once, since a job sends the same few callers and statements
 * again and again, and a row has its code. Code 0 stands for none.
 */
final class TextColumn {
  /** A text that the column has, ready for any number of rows. */
  record Cell(TextColumn column, int code) {
    void putIn(int row) {
      column.setCode(row, code);
    }
  }

  private final List<@Nullable String> values = new ArrayList<>(Collections.singleton(null));
  private final Map<String, Integer> codesByValue = new HashMap<>();
  private final int rows;
  private int[] codes = new int[0];
  private long characters;

  /** It takes no room until it has a text. */
  TextColumn(int rows) {
    this.rows = rows;
  }

  Cell cellOf(@Nullable String text) {
    return new Cell(this, intern(text));
  }

  void set(int row, @Nullable String text) {
    setCode(row, intern(text));
  }

  private int intern(@Nullable String text) {
    if (text == null) {
      return 0;
    }
    return codesByValue.computeIfAbsent(
        text,
        first -> {
          values.add(first);
          characters += first.length();
          return values.size() - 1;
        });
  }

  private void setCode(int row, int code) {
    if (code == 0) {
      return;
    }
    if (codes.length == 0) {
      codes = new int[rows];
    }
    codes[row] = code;
  }

  /** Of its distinct texts. */
  long characters() {
    return characters;
  }

  @Nullable String get(int row) {
    return values.get(codeAt(row));
  }

  int codeOf(@Nullable String text) {
    return codesByValue.getOrDefault(text, 0);
  }

  Set<String> values() {
    return codesByValue.keySet();
  }

  /** Writes these rows, in this order. */
  void write(Blocks blocks, String name, int[] rows) throws IOException {
    blocks.codes(
        name + ".codes", codes.length == 0 ? 0 : rows.length, place -> codeAt(rows[place]));
    blocks.json(name + ".values", values);
  }

  int codeAt(int row) {
    return row < codes.length ? codes[row] : 0;
  }
}
