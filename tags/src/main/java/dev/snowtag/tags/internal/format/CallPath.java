package dev.snowtag.tags.internal.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    return new Reader().read(path);
  }

  /** Reads many paths. It works out each frame once, and gives them all that one string. */
  public static final class Reader {
    /** The frames that have been read after one of a package, by how they were written. */
    private final Map<@Nullable String, Map<String, Part>> after = new HashMap<>();

    private static final class Part {
      final String whole;
      final Map<String, Part> next;

      Part(String whole, Map<String, Part> next) {
        this.whole = whole;
        this.next = next;
      }
    }

    public List<String> read(String path) {
      List<String> parts = new ArrayList<>();
      Part previous = new Part("", followersOf(""));
      int start = 0;
      while (true) {
        int end = separator(path, start);
        String written = path.substring(start, end);
        Part part = previous.next.get(written);
        if (part == null) {
          part = decode(written, start == 0 ? "" : packageOf(previous.whole));
          previous.next.put(written, part);
        }
        parts.add(part.whole);
        previous = part;
        if (end == path.length()) {
          return parts;
        } else if (path.charAt(end + 2) == '>') {
          parts.add(HAND_OVER);
          end++;
        }
        start = end + " > ".length();
      }
    }

    private Part decode(String written, @Nullable String inherited) {
      String whole =
          inherited != null && "".equals(packageOf(written)) ? inherited + written : written;
      whole = whole.startsWith(".") ? whole.substring(1) : whole;
      return new Part(whole, followersOf(packageOf(whole)));
    }

    private Map<String, Part> followersOf(@Nullable String itsPackage) {
      return after.computeIfAbsent(itsPackage, first -> new HashMap<>());
    }

    /** Where the frame ends that starts here. A method's name may hold a space. */
    private static int separator(String path, int start) {
      int space = path.indexOf(' ', start);
      while (space >= 0 && !path.startsWith(" > ", space) && !path.startsWith(" >> ", space)) {
        space = path.indexOf(' ', space + 1);
      }
      return space < 0 ? path.length() : space;
    }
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
