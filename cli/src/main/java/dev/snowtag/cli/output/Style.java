package dev.snowtag.cli.output;

/** How text stands out on a terminal. */
public enum Style {
  PLAIN(""),
  STRONG("\u001b[1m"),
  FAINT("\u001b[2m"),
  BAD("\u001b[31m"),
  NOTABLE("\u001b[33m"),
  HEADING("\u001b[1;36m");

  private final String escape;

  Style(String escape) {
    this.escape = escape;
  }

  String apply(String text) {
    return this == PLAIN || text.isEmpty() ? text : escape + text + "\u001b[0m";
  }
}
