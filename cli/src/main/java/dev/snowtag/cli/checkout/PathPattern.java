package dev.snowtag.cli.checkout;

import dev.snowtag.cli.checkout.CodeOwners.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The pattern of a CODEOWNERS entry. The hosts differ twice: on GitHub a slash in the middle ties a
 * pattern to the root, and a folder's name covers its files even with no slash after it.
 */
final class PathPattern {
  private static final String ANY_FOLDERS = "(?:[^/]+/)*";

  private final Pattern regex;

  PathPattern(String text, Host host) {
    boolean isFolder = text.endsWith("/");
    List<String> parts = new ArrayList<>(List.of(text.split("/")));
    parts.removeIf(String::isEmpty);
    boolean fromRoot = text.startsWith("/") || (host == Host.GITHUB && parts.size() > 1);
    StringBuilder pattern = new StringBuilder(fromRoot ? "" : ANY_FOLDERS);
    for (int i = 0; i < parts.size(); i++) {
      String part = parts.get(i);
      if (i < parts.size() - 1 || isFolder) {
        pattern.append(part.equals("**") ? ANY_FOLDERS : name(part, host) + "/");
      } else {
        boolean coversFolders = host == Host.GITHUB && !part.equals("*");
        pattern.append(name(part, host)).append(coversFolders ? "(?:/.+)?" : "");
      }
    }
    regex = Pattern.compile(pattern + (isFolder ? ".+" : ""));
  }

  boolean matches(String path) {
    return regex.matcher(path).matches();
  }

  private static String name(String glob, Host host) {
    StringBuilder pattern = new StringBuilder();
    for (int at = 0; at < glob.length(); at++) {
      char c = glob.charAt(at);
      int close = glob.indexOf(']', at + 2);
      if (c == '*') {
        pattern.append(at > 0 && glob.charAt(at - 1) == '*' ? "" : "[^/]*");
      } else if (c == '?') {
        pattern.append("[^/]");
      } else if (c == '[' && close > 0 && host == Host.GITLAB) {
        pattern.append(range(glob.substring(at + 1, close)));
        at = close;
      } else {
        at += c == '\\' && at + 1 < glob.length() ? 1 : 0;
        pattern.append(Pattern.quote(glob.substring(at, at + 1)));
      }
    }
    return pattern.toString();
  }

  /** Spelt out, so that no text between the brackets can make a pattern that does not compile. */
  private static String range(String text) {
    boolean negated = text.startsWith("!") || text.startsWith("^");
    StringBuilder members = new StringBuilder();
    for (int at = negated ? 1 : 0; at < text.length(); at++) {
      char first = text.charAt(at);
      at += at + 2 < text.length() && text.charAt(at + 1) == '-' ? 2 : 0;
      members.append("\\u%04x-\\u%04x".formatted((int) first, Math.max(first, text.charAt(at))));
    }
    return (negated ? "[^/" : "[") + members + "]";
  }
}
