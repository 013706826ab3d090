package dev.snowtag.cli.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct texts from 1, in the order in which they come. Code 0 stands for none. A column
 * of IDs has half a million, and for each a {@code HashMap} would take as much room as the text.
 */
final class Dictionary {
  /** Spreads hashes that differ little, as those of IDs that count up do. */
  private static final int GOLDEN_RATIO = 0x9e3779b9;

  private final List<@Nullable String> texts = new ArrayList<>(Collections.singleton(null));

  /**
   * Codes by hash, with open addressing. Its length is a power of two, and it is at most half full.
   */
  private int[] slots = new int[16];

  private long characters;

  int add(@Nullable String text) {
    if (text == null) {
      return 0;
    }
    int slot = slotOf(text);
    if (slots[slot] != 0) {
      return slots[slot];
    }
    slots[slot] = texts.size();
    texts.add(text);
    characters += text.length();
    if (2 * texts.size() > slots.length) {
      grow();
    }
    return texts.size() - 1;
  }

  /** 0 for a text that was never added. */
  int codeOf(@Nullable String text) {
    return text == null ? 0 : slots[slotOf(text)];
  }

  /** Each text at the index of its code. */
  List<@Nullable String> texts() {
    return texts;
  }

  long characters() {
    return characters;
  }

  /** The slot that has the text's code, or the free one that should. */
  private int slotOf(String text) {
    int mask = slots.length - 1;
    int slot = (text.hashCode() * GOLDEN_RATIO) >>> Integer.numberOfLeadingZeros(mask);
    while (slots[slot] != 0 && !text.equals(texts.get(slots[slot]))) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    slots = new int[4 * slots.length];
    for (int code = 1; code < texts.size(); code++) {
      slots[slotOf(Objects.requireNonNull(texts.get(code)))] = code;
    }
  }
}
