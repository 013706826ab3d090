package dev.snowtag.tags.internal.format;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The text of the key {@code path}, from and to its parts: frames with their whole names, outermost
 * first, and the marks between them.
 *
 * <p>A frame that starts with a capital has the package of the frame before. Where that would be
 * wrong, as for a class in no package, it gets a dot in front.
 */
public final class CallPath {
  /** Stands for frames that are left out. */
  public static final String GAP = "…";

  /** Stands between the frames of two threads. */
  public static final String HAND_OVER = ">>";

  /** The most parts that one round of a recursion is looked for in. */
  private static final int MAX_CYCLE = 32;

  private CallPath() {}

  /** Adds a part, unless that completes a second round of the same parts: then one round stays. */
  public static void extend(List<String> parts, String part) {
    parts.add(part);
    int size = parts.size();
    for (int cycle = 1; cycle <= Math.min(size / 2, MAX_CYCLE); cycle++) {
      int same = 0;
      while (same < cycle
          && parts.get(size - 1 - same).equals(parts.get(size - 1 - same - cycle))) {
        same++;
      }
      if (same == cycle) {
        parts.subList(size - cycle, size).clear();
        return;
      }
    }
  }

  public static String write(List<String> parts) {
    StringBuilder text = new StringBuilder();
    String previous = HAND_OVER;
    String inherited = "";
    for (String part : parts) {
      if (part.equals(HAND_OVER)) {
        text.append(" >> ");
      } else {
        text.append(previous.equals(HAND_OVER) ? "" : " > ");
        String own = packageOf(part);
        if (own != null && own.equals(inherited)) {
          text.append(part, own.length(), part.length());
        } else {
          text.append("".equals(own) ? "." : "").append(part);
        }
        inherited = own;
      }
      previous = part;
    }
    return text.toString();
  }

  /**
   * The path with a gap in its middle, in at most so many bytes of a JSON string. Two inner frames
   * stay for each outer one, as the owner of a query is usually near its caller.
   *
   * @return null where not even the caller fits
   */
  static @Nullable String shorten(String path, int maxBytes) {
    List<String> parts = read(path);
    String best = null;
    int fits = 0;
    for (int tooMany = parts.size(); tooMany - fits > 1; ) {
      int kept = (fits + tooMany) / 2;
      String text = write(withGap(parts, kept));
      if (Utf8.length(JsonText.quote(new StringBuilder(), text).toString()) - 2 <= maxBytes) {
        fits = kept;
        best = text;
      } else {
        tooMany = kept;
      }
    }
    return best;
  }

  /** So many of the parts, from both ends. */
  public static List<String> withGap(List<String> parts, int kept) {
    int outer = (kept + 1) / 3;
    List<String> shorter = new ArrayList<>(parts.subList(0, outer));
    extend(shorter, GAP);
    for (String part : parts.subList(parts.size() - (kept - outer), parts.size())) {
      extend(shorter, part);
    }
    return shorter;
  }

  public static List<String> read(String path) {
    List<String> parts = new ArrayList<>();
    String text = path.replace(" >> ", " > >> > ");
    String inherited = "";
    for (int start = 0, end; start <= text.length(); start = end + " > ".length()) {
      end = text.indexOf(" > ", start);
      end = end < 0 ? text.length() : end;
      String written = text.substring(start, end);
      if (written.equals(HAND_OVER)) {
        parts.add(written);
      } else if (inherited != null && "".equals(packageOf(written))) {
        parts.add(inherited.concat(written));
      } else {
        String whole = written.startsWith(".") ? written.substring(1) : written;
        parts.add(whole);
        inherited = packageOf(whole);
      }
    }
    return parts;
  }

  /** What stands before the first capital that starts a class's name; null if there is none. */
  private static @Nullable String packageOf(String frame) {
    int start = 0;
    for (int dot = frame.indexOf('.'); dot > start; dot = frame.indexOf('.', start)) {
      char first = frame.charAt(start);
      if (first >= 'A' && first <= 'Z') {
        return frame.substring(0, start);
      }
      start = dot + 1;
    }
    return null;
  }
}
