package dev.snowtag.cli.report;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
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
  private final List<@Nullable String> values = new ArrayList<>(Collections.singleton(null));
  private final Map<String, Integer> codesByValue = new HashMap<>();
  private int[] codes = new int[0];

  /** Returns how many characters this adds to the column. */
  int set(int row, @Nullable String text) {
    if (text == null) {
      return 0;
    }
    if (row >= codes.length) {
      codes = Arrays.copyOf(codes, 2 * row + 1);
    }
    Integer known = codesByValue.putIfAbsent(text, values.size());
    codes[row] = known == null ? values.size() : known;
    if (known != null) {
      return 0;
    }
    values.add(text);
    return text.length();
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

  /** Row {@code i} becomes what row {@code order[i]} was. */
  void reorder(int[] order) {
    codes = Arrays.stream(order).map(this::codeAt).toArray();
  }

  void write(Blocks blocks, String name, int rows) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(rows * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int row = 0; row < rows; row++) {
      bytes.putInt(codeAt(row));
    }
    blocks.bytes(name + ".codes", bytes.array());
    blocks.json(name + ".values", values);
  }

  int codeAt(int row) {
    return row < codes.length ? codes[row] : 0;
  }
}
