package dev.snowtag.cli.facts;

import dev.snowtag.tags.internal.format.CallPath;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A query's path, frame by frame. */
public final class Frames {
  private static final Pattern PACKAGE = Pattern.compile("^(?:[^.A-Z][^.]*\\.)+(?=[A-Z])");

  private Frames() {}

  /** Outermost first, each with its package. Where the path does not end in the caller, via. */
  public static List<String> of(
      @Nullable String path, @Nullable String caller, @Nullable String line, @Nullable String via) {
    return of(new CallPath.Reader(), path, caller, line, via);
  }

  static List<String> of(
      CallPath.Reader reader,
      @Nullable String path,
      @Nullable String caller,
      @Nullable String line,
      @Nullable String via) {
    if (caller == null) {
      return List.of();
    }
    String innermost = line == null ? caller : caller + ":" + line;
    List<String> frames = path == null ? new ArrayList<>() : reader.read(path);
    frames.removeIf(CallPath.HAND_OVER::equals);
    if (frames.isEmpty() || !frames.get(frames.size() - 1).equals(innermost)) {
      frames = new ArrayList<>(List.of(innermost));
      for (String outer : via == null ? new String[0] : via.split(" < ", -1)) {
        frames.add(0, outer);
      }
    }
    return frames;
  }

  /** False for the mark that stands for frames that are left out. */
  public static boolean isCode(String frame) {
    return !frame.equals(CallPath.GAP);
  }

  public static boolean hasLine(String frame) {
    return lineStart(frame) < frame.length();
  }

  /** Without its line. */
  public static String method(String frame) {
    return frame.substring(0, lineStart(frame));
  }

  /** Whether a user's text names the frame, with or without its package and its line. */
  static boolean isCalled(@Nullable String frame, String name) {
    return frame != null
        && (("." + frame).endsWith("." + name) || ("." + method(frame)).endsWith("." + name));
  }

  private static int lineStart(String frame) {
    int digits = frame.length();
    while (digits > 0 && Character.isDigit(frame.charAt(digits - 1))) {
      digits--;
    }
    boolean found = digits > 0 && digits < frame.length() && frame.charAt(digits - 1) == ':';
    return found ? digits - 1 : frame.length();
  }

  /** Without its package. */
  public static String brief(String frame) {
    return PACKAGE.matcher(frame).replaceFirst("");
  }
}
