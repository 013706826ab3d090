package dev.snowtag.cli.source.files;

/** A value that cannot be read. The message continues a sentence that starts with the value. */
final class BadCell extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BadCell(String problem) {
    super(problem);
  }
}
