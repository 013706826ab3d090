package dev.snowtag.cli.source.journal;

import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.Jvm;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.local.LocalSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the agent wrote down, with nothing from Snowflake. */
public final class JournalSource extends LocalSource {
  private final Journal journal;

  /** Reads a journal, or a folder of them. */
  public JournalSource(Path place, Period period) {
    this(new Journal(place, period), period);
  }

  private JournalSource(Journal journal, Period period) {
    super(journal.database, period, "the journal " + journal.place);
    this.journal = journal;
  }

  /** Whether a journal made the ID up, for a request to which Snowflake had given none. */
  public static boolean isOwnId(String queryId) {
    return queryId.startsWith(Journal.OWN_ID);
  }

  @Override
  protected String rows(Set<HistoryColumn> columns) {
    return journal.rows(columns);
  }

  @Override
  public boolean has(HistoryColumn column) {
    return Journal.has(column);
  }

  @Override
  public boolean masksText() {
    return true;
  }

  @Override
  public List<Jvm> jvms() {
    return journal.jvms;
  }

  @Override
  public List<String> runsWithoutQueries() {
    return journal.runsWithoutQueries;
  }

  @Override
  protected List<String> gaps(long repeatedRows) {
    return journal.gaps;
  }

  @Override
  public Optional<String> noCostBecause() {
    return Optional.of(
        "A journal does not know what a query cost. Add --connection or --url, to join it to the"
            + " account's history.");
  }
}
