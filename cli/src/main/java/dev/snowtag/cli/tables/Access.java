package dev.snowtag.cli.tables;

/** What a query did with a table. To create, alter or drop it is to write it. */
public record Access(boolean read, boolean wrote) {
  public static final Access NONE = new Access(false, false);

  public Access and(Access other) {
    return new Access(read || other.read, wrote || other.wrote);
  }

  @Override
  public String toString() {
    return read && wrote ? "read, wrote" : wrote ? "wrote" : read ? "read" : "";
  }
}
