package dev.snowtag.agent;

import dev.snowtag.tagging.config.Diagnostics;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/**
 * The option texts that the agent was started with, first to last.
 *
 * <p>The JVM reads such a text as modified UTF-8, which has no four-byte characters. So an emoji
 * arrives as four Latin-1 characters, and three more go missing from the text's end. The JVM's list
 * of its own arguments has the text whole.
 */
final class Flags {
  private static final char FIRST_OF_FOUR_BYTES = 0xF0;

  private final List<String> texts = new ArrayList<>();

  synchronized void add(String text) {
    texts.add(text);
  }

  /** Leaves out damaged texts: their repair loads management classes, which premain must not. */
  synchronized String undamaged() {
    StringBuilder all = new StringBuilder();
    for (String text : texts) {
      all.append(',').append(damageAt(text) < 0 ? text : "");
    }
    return all.toString();
  }

  synchronized String repaired(Diagnostics log) {
    StringBuilder all = new StringBuilder();
    for (String text : texts) {
      all.append(',').append(damageAt(text) < 0 ? text : repair(text, log));
    }
    return all.toString();
  }

  private static String repair(String text, Diagnostics log) {
    String intact = text.substring(0, damageAt(text));
    for (String argument : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
      String options = argument.substring(argument.indexOf('=') + 1);
      if (argument.startsWith("-javaagent:") && options.startsWith(intact)) {
        return options;
      }
    }
    log.warn(
        "The JVM has garbled an emoji in the options, so they are ignored from that one on. Give it"
            + " as a system property.");
    return intact.substring(0, intact.lastIndexOf(',') + 1);
  }

  private static int damageAt(String text) {
    for (int at = 0; at < text.length(); at++) {
      boolean continued = at + 1 == text.length() || (text.charAt(at + 1) & 0xFFC0) == 0x80;
      if (text.charAt(at) == FIRST_OF_FOUR_BYTES && continued) {
        return at;
      }
    }
    return -1;
  }
}
