package dev.snowtag.tags.internal.format;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The last tag of one place in the code. Its next tag is usually the same, or differs only in ids,
 * which are hex digits of a fixed number and so can be written over the old ones. Thread-safe.
 */
public final class LastTag {
  private volatile @Nullable Rendered last;

  /** Returns what {@code format} would. */
  public @Nullable String render(TagFormat format, Map<String, String> values, PriorTag prior) {
    Rendered known = last;
    String tag = known == null ? null : known.reuse(format, values, prior);
    if (tag == null) {
      tag = format.render(values, prior);
      last = tag == null || isLarge(values) ? null : new Rendered(format, values, prior, tag);
    }
    return tag;
  }

  /** A label may have any size, and must not be kept for long. The path is kept by its caller. */
  private static boolean isLarge(Map<String, String> values) {
    int length = 0;
    for (Map.Entry<String, String> value : values.entrySet()) {
      length += value.getKey().equals(Keys.PATH) ? 0 : value.getValue().length();
    }
    return length > TagFormat.MAX_BYTES;
  }

  private static boolean isId(String key) {
    return key.equals(Keys.SPAN_ID)
        || key.equals(Keys.TRACE_ID)
        || key.equals(Keys.ACTION_ID)
        || key.equals(Keys.STEP_ID);
  }

  private static final class Rendered {
    final TagFormat format;
    final String[] keys;
    final String[] values;
    final PriorTag prior;
    final String tag;

    /** Where each id stands in the tag; worked out when it first differs. */
    final AtomicReferenceArray<int @Nullable []> places;

    Rendered(TagFormat format, Map<String, String> values, PriorTag prior, String tag) {
      this.format = format;
      this.keys = values.keySet().toArray(new String[0]);
      this.values = values.values().toArray(new String[0]);
      this.prior = prior;
      this.tag = tag;
      this.places = new AtomicReferenceArray<>(keys.length);
    }

    @Nullable String reuse(TagFormat wanted, Map<String, String> fresh, PriorTag freshPrior) {
      if (wanted != format
          || fresh.size() != keys.length
          || !freshPrior.text().equals(prior.text())) {
        return null;
      }
      StringBuilder changed = null;
      int i = -1;
      for (Map.Entry<String, String> entry : fresh.entrySet()) {
        String value = entry.getValue();
        if (!entry.getKey().equals(keys[++i])) {
          return null;
        } else if (value.equals(values[i])) {
          continue;
        } else if (!isId(keys[i]) || value.length() != values[i].length()) {
          return null;
        }
        changed = changed != null ? changed : new StringBuilder(tag);
        for (int place : placesOf(i)) {
          changed.replace(place, place + value.length(), value);
        }
      }
      // A text template is cut off at the limit, maybe inside an id.
      return changed == null ? tag : changed.substring(0, tag.length());
    }

    /** Has the format show them: they are where the tag changes if the id has no hex digit. */
    private int[] placesOf(int id) {
      int[] found = places.get(id);
      if (found == null) {
        Map<String, String> marked = new LinkedHashMap<>();
        for (int i = 0; i < keys.length; i++) {
          marked.put(
              keys[i],
              i == id ? new String(new char[values[i].length()]).replace('\0', '?') : values[i]);
        }
        String other = Objects.requireNonNull(format.render(marked, prior));
        found = new int[0];
        for (int at = 0; at < tag.length(); at++) {
          if (tag.charAt(at) != other.charAt(at)) {
            found = Arrays.copyOf(found, found.length + 1);
            found[found.length - 1] = at;
            at += values[id].length() - 1;
          }
        }
        places.set(id, found);
      }
      return found;
    }
  }
}
