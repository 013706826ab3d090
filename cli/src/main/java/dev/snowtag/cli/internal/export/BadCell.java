package dev.snowtag.cli.internal.export;

/** A value that cannot be read. The message continues a sentence that starts with the value. */
final class BadCell extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BadCell(String problem) {
    super(problem);
  }
}
