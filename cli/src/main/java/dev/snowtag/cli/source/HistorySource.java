package dev.snowtag.cli.source;

import java.util.List;
import java.util.Optional;

/** Where history comes from: it gives relations in Snowflake's SQL, and a place to run them. */
public interface HistorySource extends AutoCloseable {
  Database database();

  /** The period asked for, as far as the source reaches. */
  Period period();

  /**
   * A query for the {@code history} relation, with one row for each query ID. It has at least the
   * queries that ran during the period, and the requests that they ran inside.
   */
  String history(Scan scan);

  /** Says what later statements will read, so that a file need be read only once. */
  default void expect(Scan scan) {}

  /** A query that takes the place of the {@code .sql} file of this name, such as {@code bills}. */
  default Optional<String> relation(String name) {
    return Optional.empty();
  }

  /** Whether the source has the column at all. It may still be null for some queries. */
  boolean has(HistoryColumn column);

  Provenance coverage();

  /** Why no credits can be worked out, as advice to the user. */
  default Optional<String> noCostBecause() {
    return Optional.empty();
  }

  /** What an estimate of credits had to assume, a sentence each. */
  default List<String> costAssumptions() {
    return List.of();
  }

  /** The period's JVMs that did not end well, or have not ended, where the source knows of JVMs. */
  default List<Jvm> jvms() {
    return List.of();
  }

  /** The account that a local source is joined to; else this source. */
  default HistorySource remote() {
    return this;
  }

  @Override
  default void close() {
    database().close();
  }
}
