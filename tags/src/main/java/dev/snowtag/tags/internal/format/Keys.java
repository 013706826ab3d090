package dev.snowtag.tags.internal.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The built-in keys of tag format 1. */
public final class Keys {
  public static final String VERSION = "snowtag";
  public static final String APP = "app";
  public static final String RUN = "run";
  public static final String CALLER = "caller";
  public static final String LINE = "line";
  public static final String VIA = "via";
  public static final String SCOPE = "scope";
  public static final String ACTION = "action";
  public static final String ACTION_ID = "action_id";
  public static final String TRACE_ID = "trace_id";
  public static final String SPAN_ID = "span_id";
  public static final String PRIOR = "prior";

  /** Goes before one of our keys that the application's own JSON tag has too. */
  public static final String CLASH_PREFIX = "snowtag_";

  // A label may have one of these names, so they keep the prefix until they are written.
  public static final String PATH = CLASH_PREFIX + "path";
  public static final String STEP = CLASH_PREFIX + "step";
  public static final String APP_VERSION = CLASH_PREFIX + "version";
  public static final String COMMIT = CLASH_PREFIX + "commit";
  public static final String STEP_ID = CLASH_PREFIX + "step_id";
  public static final String JDBC = CLASH_PREFIX + "jdbc";
  public static final String LIBRARY = CLASH_PREFIX + "library";
  public static final String JVM = CLASH_PREFIX + "jvm";
  public static final String LIMIT = CLASH_PREFIX + "limit";

  private static final List<String> BUILT_IN =
      Arrays.asList(
          VERSION,
          APP,
          RUN,
          CALLER,
          LINE,
          VIA,
          SCOPE,
          ACTION,
          ACTION_ID,
          TRACE_ID,
          SPAN_ID,
          PRIOR,
          PATH,
          STEP,
          APP_VERSION,
          COMMIT,
          STEP_ID,
          JDBC,
          LIBRARY,
          JVM,
          LIMIT);

  private Keys() {}

  /** Whether a label cannot have this key. Some readers ignore case, so this does too. */
  public static boolean isReserved(String key) {
    String lower = key.toLowerCase(Locale.ROOT);
    return BUILT_IN.contains(lower) || lower.startsWith(CLASH_PREFIX);
  }

  /** Every built-in key, as a tag spells it where nothing clashes. */
  public static List<String> builtIn() {
    List<String> names = new ArrayList<>(BUILT_IN);
    names.replaceAll(key -> key.replace(CLASH_PREFIX, ""));
    return names;
  }

  static boolean isBuiltIn(String key) {
    return BUILT_IN.contains(key);
  }
}
