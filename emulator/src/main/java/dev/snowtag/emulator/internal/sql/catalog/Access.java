package dev.snowtag.emulator.internal.sql.catalog;

/** A statement's use of a table or view. */
public record Access(Table table, Kind kind) {
  /** How it is used. */
  public enum Kind {
    READ,
    READ_THROUGH_VIEW,
    WRITE
  }
}
