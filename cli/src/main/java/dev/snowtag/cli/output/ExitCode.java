package dev.snowtag.cli.output;

/** How a command ended, for scripts. */
public enum ExitCode {
  OK(0, "Success"),
  FAILED(1, "Snowflake, a file, an endpoint or a JVM could not be reached or refused the work"),
  BAD_INPUT(2, "A mistake in the arguments or in a file"),
  NOT_FOUND(3, "No such run, trace or query in the period"),
  CHECK_FAILED(4, "A check did not pass");

  private final int number;
  private final String meaning;

  ExitCode(int number, String meaning) {
    this.number = number;
    this.meaning = meaning;
  }

  public int number() {
    return number;
  }

  public String meaning() {
    return meaning;
  }
}
