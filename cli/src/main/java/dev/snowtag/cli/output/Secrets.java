package dev.snowtag.cli.output;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps the passwords, tokens and keys of JDBC URLs out of messages. */
public final class Secrets {
  private static final String SETTING =
      "(?i)([\\w.-]*(?:password|pwd|passcode|token|secret|private_?key(?:_base64)?)=)";

  /** In an argument a value ends only at the next parameter; in a message, at a space too. */
  private static final Pattern IN_ARGUMENT =
      Pattern.compile(SETTING + "([^&]+)|(://[^/:@]*:)([^/@]+)@");

  private static final Pattern IN_MESSAGE = Pattern.compile(SETTING + "[^&\\s]+");

  /** Hiding a shorter value wherever it occurs would garble the message, and so reveal it. */
  private static final int SHORTEST = 4;

  private final List<String> values = new ArrayList<>();

  public Secrets(List<String> arguments) {
    // Joining lets "--password P" read like "password=P".
    for (String argument :
        String.join("\0", arguments).replaceAll("(--?[\\w-]+)\0", "$1=").split("\0", -1)) {
      for (Matcher setting = IN_ARGUMENT.matcher(argument); setting.find(); ) {
        String value = setting.group(2) == null ? setting.group(4) : setting.group(2);
        values.add(value);
        // A stray percent sign stays as it is.
        values.add(
            URLDecoder.decode(
                value.replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8));
      }
    }
    values.removeIf(value -> value.length() < SHORTEST);
  }

  public String hide(String message) {
    String hidden = message;
    for (String value : values) {
      hidden = hidden.replace(value, "***");
    }
    return IN_MESSAGE.matcher(hidden).replaceAll("$1***");
  }
}
