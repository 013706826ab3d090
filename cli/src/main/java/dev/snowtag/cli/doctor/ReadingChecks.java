package dev.snowtag.cli.doctor;

import dev.snowtag.cli.credits.Credits;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Queries;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.account.AccountDatabase;
import dev.snowtag.cli.source.files.ExportOptions;
import dev.snowtag.cli.source.files.ExportSource;
import java.nio.file.Path;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Whether the CLI reads what Snowflake really gives. */
final class ReadingChecks {
  static final String PARENTS = "script-parents";
  static final String PARENTS_ASSUMED =
      "Attribution names the request of such a statement, or no root at all.";
  static final String PARENTS_REMEDY =
      "The CLI may count such statements under another query: give the agent children=session.";

  static final String EXPORT = "export";
  static final String EXPORT_ASSUMED =
      "An export from Snowsight has the documented or the usual spellings.";
  static final String EXPORT_REMEDY =
      "snowtag cost --from FILE gives the whole message, and the options that may help.";

  private ReadingChecks() {}

  /** Attribution lags by hours, so the answer comes from the account's past requests. */
  static Check parents(AccountDatabase database) {
    String queries = AccessChecks.USAGE + "QUERY_HISTORY";
    String attribution = AccessChecks.USAGE + "QUERY_ATTRIBUTION_HISTORY";
    if (!database.canRead(queries) || !database.canRead(attribution)) {
      return Check.unknown(PARENTS, "It needs ACCOUNT_USAGE.", database.grants().forHistory());
    }
    return database.one(
        """
        WITH scripts AS (
          SELECT query_id, session_id, start_time, end_time FROM %1$s
          WHERE query_type = 'MULTI_STATEMENT' AND end_time >= %3$s
          ORDER BY total_elapsed_time DESC LIMIT 100)
        SELECT COUNT(*) AS children, COUNT(a.root_query_id) AS with_root,
          COUNT_IF(a.root_query_id = s.query_id) AS with_script
        FROM scripts s
        JOIN %1$s c ON c.session_id = s.session_id AND c.query_id <> s.query_id
          AND c.start_time >= s.start_time AND c.end_time <= s.end_time
        JOIN %2$s a ON a.query_id = c.query_id
        WHERE c.end_time >= %3$s AND a.end_time >= %3$s"""
            .formatted(queries, attribution, "DATEADD(day, -3, CURRENT_TIMESTAMP())"),
        row -> parents(row.number("children"), row.number("with_root"), row.number("with_script")));
  }

  private static Check parents(long children, long withRoot, long withScript) {
    if (children == 0) {
      return Check.unknown(
          PARENTS,
          "No statement of a multi-statement request has credits in the last three days.",
          "Try again 8 hours after one has kept a warehouse busy.");
    }
    String found =
        "Of %s inside multi-statement requests, %s name the request as their root, and %s another."
            .formatted(Words.queries(children), withScript, withRoot - withScript);
    return withRoot > 0 && withScript == 0
        ? Check.failed(PARENTS, found, PARENTS_REMEDY)
        : Check.ok(PARENTS, found);
  }

  static Check export(@Nullable Path file, Progress progress) {
    if (file == null) {
      return Check.unknown(
          EXPORT,
          "No export was given.",
          "Download query history from Snowsight, and give --from.");
    }
    ExportOptions defaults = new ExportOptions(ZoneOffset.UTC, null, null);
    try (History history =
        new History(ExportSource.open(file, Period.between(null, null), defaults, progress))) {
      Facts facts = history.facts(Selection.EVERYTHING, Queries.NEEDS.and(Credits.NEEDS));
      long queries = facts.one("SELECT COUNT(*) AS n FROM facts", row -> row.number("n"));
      return Check.ok(EXPORT, "The export reads, and has " + Words.queries(queries) + ".");
    }
  }
}
