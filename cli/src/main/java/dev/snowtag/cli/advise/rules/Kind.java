package dev.snowtag.cli.advise.rules;

import static dev.snowtag.cli.source.HistoryColumn.BYTES_SPILLED_TO_LOCAL_STORAGE;
import static dev.snowtag.cli.source.HistoryColumn.BYTES_SPILLED_TO_REMOTE_STORAGE;
import static dev.snowtag.cli.source.HistoryColumn.PARTITIONS_SCANNED;
import static dev.snowtag.cli.source.HistoryColumn.PARTITIONS_TOTAL;
import static dev.snowtag.cli.source.HistoryColumn.QUERY_TEXT;
import static dev.snowtag.cli.source.HistoryColumn.QUEUED_OVERLOAD_TIME;
import static dev.snowtag.cli.source.HistoryColumn.ROWS_CHANGED;
import static dev.snowtag.cli.source.HistoryColumn.ROWS_INSERTED;
import static dev.snowtag.cli.source.HistoryColumn.ROWS_PRODUCED;
import static dev.snowtag.cli.source.HistoryColumn.ROWS_WRITTEN_TO_RESULT;
import static dev.snowtag.cli.source.HistoryColumn.SESSION_ID;
import static dev.snowtag.cli.source.HistoryColumn.TRANSACTION_BLOCKED_TIME;

import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.HistorySource;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of waste. Where several would save the same work, it goes to the first. */
public enum Kind {
  KEEPS_AWAKE("A site does little, but keeps a warehouse from suspending."),
  N_PLUS_ONE("A loop sends one look-up for each value."),
  ROW_BY_ROW("A loop changes one row at a time."),
  COMMIT_PER_ROW("A loop commits after each row."),
  REPEATED_QUERY("The same query is sent again and again, with no write between."),
  NEEDLESS_TRANSACTION("Transactions are begun and ended around work that only reads."),
  METADATA_STORM("Calls of DatabaseMetaData take a real share of a run, or list a whole database."),
  FULL_SCAN("Nearly all of a table is read for a few rows."),
  SPILL("A query runs out of memory, and spills to storage."),
  REGRESSION("A site has become slower or dearer than in earlier runs."),
  CONNECTION_PER_QUERY("Nearly every statement has a login of its own."),
  QUEUEING("Time is lost in the queue of a busy warehouse."),
  LOCK_WAIT("Time is lost in waiting for another transaction's lock."),
  INSIGHT("Snowflake has an insight into how this query could be faster.");

  /** What any waste of this kind is, in a sentence. */
  public final String meaning;

  Kind(String meaning) {
    this.meaning = meaning;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Whether each step has a finding of its own, because the loop is the step's. */
  public boolean isLoop() {
    return this == N_PLUS_ONE
        || this == ROW_BY_ROW
        || this == COMMIT_PER_ROW
        || this == REPEATED_QUERY;
  }

  /** A column that the rule needs and the source lacks. */
  Optional<HistoryColumn> lackedBy(HistorySource source) {
    return needs()
        .filter(choices -> choices.stream().noneMatch(source::has))
        .map(choices -> choices.get(0))
        .findFirst();
  }

  /** One column of each list. */
  private Stream<List<HistoryColumn>> needs() {
    return switch (this) {
      case N_PLUS_ONE, REPEATED_QUERY, NEEDLESS_TRANSACTION, METADATA_STORM ->
          Stream.of(List.of(QUERY_TEXT));
      case ROW_BY_ROW, COMMIT_PER_ROW ->
          Stream.of(List.of(ROWS_INSERTED, ROWS_CHANGED, ROWS_PRODUCED), List.of(QUERY_TEXT));
      case FULL_SCAN ->
          Stream.of(
              List.of(PARTITIONS_SCANNED),
              List.of(PARTITIONS_TOTAL),
              List.of(ROWS_WRITTEN_TO_RESULT, ROWS_PRODUCED),
              List.of(QUERY_TEXT));
      case SPILL ->
          Stream.of(List.of(BYTES_SPILLED_TO_LOCAL_STORAGE, BYTES_SPILLED_TO_REMOTE_STORAGE));
      case REGRESSION, KEEPS_AWAKE, INSIGHT -> Stream.empty();
      case CONNECTION_PER_QUERY -> Stream.of(List.of(SESSION_ID));
      case QUEUEING -> Stream.of(List.of(QUEUED_OVERLOAD_TIME));
      case LOCK_WAIT -> Stream.of(List.of(TRANSACTION_BLOCKED_TIME));
    };
  }
}
