package dev.snowtag.tagging.limits;

/** What is wrong with a file of limits, as one line that follows the file's name. */
public final class BadLimits extends Exception {
  private static final long serialVersionUID = 1;

  public BadLimits(String problem) {
    super(problem);
  }
}
