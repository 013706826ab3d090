package dev.snowtag.cli.source;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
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

  /**
   * Reads and keeps {@link #history}, and returns what to write after FROM to read it.
   *
   * @param withTextId whether it also has the column of {@link TextId}, which is dear
   */
  default String kept(Scan scan, boolean withTextId) {
    String textId = withTextId ? ", " + TextId.inSnowflake() + " AS " + TextId.COLUMN : "";
    return database().keep("SELECT *" + textId + " FROM (\n" + history(scan) + ") history");
  }

  /**
   * Makes rows of {@link #remote} readable here, and returns what to write after FROM to read them.
   *
   * @param sql a query with these columns and {@code session_id}, by which the rows of other
   *     programs are left behind
   */
  default String fetch(String sql, List<Column> columns) {
    return "(" + sql + ")";
  }

  /** This history if it reaches back to that time or cannot; else one that does. */
  default HistorySource reaching(Instant time) {
    return this;
  }

  /** For a query that the period lacks: the time around it, if the source has it at all. */
  default Optional<? extends HistorySource> around(String queryId) {
    return Optional.empty();
  }

  /** Whether each statement's text has a {@code ?} for each value, as in a journal. */
  default boolean masksText() {
    return false;
  }

  /** Only an account knows of locks. */
  default Optional<Locks> locks() {
    return Optional.empty();
  }

  /**
   * Snowflake's own record of the tables that queries used, also through views: a query on {@link
   * #remote} for {@code query_id}, {@code object_name} and {@code wrote}.
   *
   * @param text what the name of each table that matters has in it
   */
  default Optional<String> accesses(String text) {
    return Optional.empty();
  }

  /** How a role could get {@link #accesses}, as a sentence. */
  default Optional<String> whyNoAccesses() {
    return Optional.empty();
  }

  /** The organisation and the account, as they stand in a link to Snowsight. */
  default Optional<String> snowsightPath() {
    return Optional.empty();
  }

  default Billing billing() {
    return Billing.NONE;
  }

  /** Whether it is sure to have the queries of every user of a warehouse. */
  default boolean hasAllUsers() {
    return false;
  }

  /** How long each warehouse idles before it suspends, where that is known. Zero is for never. */
  default Map<String, Duration> autoSuspend() {
    return Map.of();
  }

  /**
   * What to write after FROM for {@code session_id}, its {@code client}, such as JDBC 3.24.2, and
   * the {@code application} that it named.
   *
   * @param sessions to write after FROM, with the {@code session_id}s that are wanted
   */
  default Optional<String> clients(String sessions) {
    return Optional.empty();
  }

  /**
   * What to write after FROM for Snowflake's {@code QUERY_INSIGHTS}: {@code query_id}, {@code
   * insight_type_id}, {@code insight_topic}, {@code is_opportunity}, and as JSON text {@code
   * message} and {@code suggestions}. A message quotes its query, literals and all.
   */
  default Optional<String> insights() {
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

  /** The run of each JVM that ended with no query, the latest first. Only a journal knows any. */
  default List<String> runsWithoutQueries() {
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
