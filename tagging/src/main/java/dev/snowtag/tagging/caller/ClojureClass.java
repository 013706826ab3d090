package dev.snowtag.tagging.caller;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Clojure makes a class of each function: {@code acme.order_job$load_BANG_$fn__12}. */
final class ClojureClass implements SourceNames {
  private static final String SYMBOLS = ":+><=~!@#'\"%^&*|{}[]/\\?";
  private static final List<String> WORDS =
      Arrays.asList(
          ("COLON PLUS GT LT EQ TILDE BANG CIRCA SHARP SINGLEQUOTE DOUBLEQUOTE PERCENT CARET"
                  + " AMPERSAND STAR BAR LBRACE RBRACE LBRACK RBRACK SLASH BSLASH QMARK")
              .split(" ", -1));

  /** What a form outside any function is called. */
  private static final String TOP_LEVEL = "static";

  private final String binaryName;

  ClojureClass(String binaryName) {
    this.binaryName = binaryName;
  }

  @Override
  public @Nullable SourceMethod method(String method) {
    // The stub of a proxy, and the dispatch of a protocol.
    if (binaryName.contains(".proxy$") || binaryName.contains("$G__")) {
      return null;
    }
    String[] parts = binaryName.split("\\$", -1);
    String owner = parts[0];
    String function = method;
    if (owner.endsWith("__init")) {
      owner = owner.substring(0, owner.length() - "__init".length());
      function = TOP_LEVEL;
    } else if (parts.length > 1) {
      function = outermostNamed(parts, method);
    }
    owner = inSource(owner);
    int className = owner.lastIndexOf('.') + 1;
    return new SourceMethod(
        owner.substring(0, className), owner.substring(className) + "." + inSource(function), this);
  }

  private static String outermostNamed(String[] parts, String method) {
    String function = TOP_LEVEL;
    for (int i = 1; i < parts.length; i++) {
      String name = parts[i].replaceFirst("(__\\d+)+(__auto__(__\\d+)?)?$", "");
      if (name.equals("reify")) {
        return method;
      } else if (name.equals("fn") || name.equals("iter")) {
        function = "fn";
      } else if (!name.matches("|eval\\d+|loading")) {
        return name;
      }
    }
    return function;
  }

  private static String inSource(String munged) {
    String name = munged;
    for (int i = 0; i < WORDS.size(); i++) {
      name = name.replace("_" + WORDS.get(i) + "_", SYMBOLS.substring(i, i + 1));
    }
    return name.replace('_', '-');
  }
}
