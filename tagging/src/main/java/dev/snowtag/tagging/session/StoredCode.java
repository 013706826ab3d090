package dev.snowtag.tagging.session;

import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** What is known of the code in the account that reads or sets the tag. Any session may use it. */
public final class StoredCode {
  private static final int MAX_SETTERS = 10_000;

  /** The procedures that this JVM created with a body that sets the tag, in upper case. */
  private static final Set<String> SETTERS = ConcurrentHashMap.newKeySet();

  private static volatile boolean hasReader;

  private StoredCode() {}

  /** Whether this JVM has created something that would show our tag to the job's queries. */
  public static boolean hasReader() {
    return hasReader;
  }

  static void addReader() {
    hasReader = true;
  }

  static void addSetter(String procedure) {
    if (SETTERS.size() < MAX_SETTERS) {
      SETTERS.add(procedure.toUpperCase(Locale.ROOT));
    }
  }

  /** Whether a procedure is known to set the tag, or is named as one that does. */
  static boolean maySetTag(String procedure) {
    return SETTERS.contains(procedure.toUpperCase(Locale.ROOT))
        || Patterns.NAMED_FOR_TAG.matcher(procedure).find();
  }

  /** Whether a routine's source, in any language, sets the tag. */
  static boolean setsTag(String source) {
    return Patterns.SETS_TAG.matcher(source).find();
  }

  /** Most jobs call no procedure, and need not compile these. */
  private static final class Patterns {
    /** A word ends at anything but a letter, and where camel case starts the next. */
    static final Pattern NAMED_FOR_TAG =
        Pattern.compile(
            "((?<!\\p{L})(?i:tag)|(?<=\\p{Ll})T(ag|AG)|(?i:querytag))"
                + "((?!\\p{L})|(?<=\\p{Ll})(?=\\p{Lu}))");

    static final Pattern SETS_TAG =
        Pattern.compile(
            "(?i)alter\\s+session\\s+(un)?set\\b[^;]{0,999}?query_tag"
                + "|(set|update)_?query_?tag|\\.query_tag\\s*=");
  }
}
