package dev.snowtag.cli.output;

/** The forms in which an answer can be printed. */
public enum Format {
  TABLE,
  JSON,
  CSV
}
