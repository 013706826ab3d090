package dev.snowtag.cli.advise;

import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.source.Row;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One waste at one site. The figures are totals over the runs that show it.
 *
 * @param shape of its queries; null where it is about all of the site's
 * @param run the latest run that shows it, which the evidence, example and commit are from
 * @param savingMs an estimate, or null where there is nothing to go by
 */
public record Waste(
    String kind,
    @Nullable String app,
    String site,
    @Nullable String shape,
    String run,
    @Nullable String commit,
    long runs,
    long queries,
    long elapsedMs,
    @Nullable Double credits,
    @Nullable Long savingMs,
    @Nullable Double savingCredits,
    String evidence,
    String advice,
    String exampleId,
    @Nullable String exampleSql) {

  /** What any waste of its kind is, in a sentence. */
  public String meaning() {
    return Kind.valueOf(kind.toUpperCase(Locale.ROOT).replace('-', '_')).meaning;
  }

  static Waste read(Row row) {
    String kind = row.text("kind");
    String site = row.text("last_site");
    Figures figures = new Figures(row.text("last_figures"), site);
    String evidence = figures.fill(row.text("last_evidence"));
    String version = row.optionalText("first_version");
    if (version != null && !kind.equals(Kind.REGRESSION.label())) {
      evidence += " It began with version " + version + ".";
    }
    if (row.number("later_runs") > 0) {
      evidence +=
          " It is not in the %s since."
              .formatted(Words.count(row.number("later_runs"), "run", "runs"));
    }
    return new Waste(
        kind,
        row.optionalText("app"),
        site,
        row.optionalText("sql_shape"),
        row.text("last_run"),
        row.optionalText("last_commit"),
        row.number("runs"),
        row.number("all_queries"),
        row.number("all_ms"),
        row.optionalDecimal("all_credits"),
        row.optionalNumber("saved_ms"),
        row.optionalDecimal("saved_credits"),
        evidence,
        figures.fill(row.text("last_advice")),
        row.text("example_id"),
        row.optionalText("example_text"));
  }
}
