package dev.snowtag.cli.view;

import dev.snowtag.cli.command.BaseCommand;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.Sql;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "view",
    description = "Print the SQL of a view over tagged history, for BI tools.",
    footer = "  snowtag view --name finops.public.tagged_queries --label team > view.sql")
public final class ViewCommand extends BaseCommand {
  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The view's name. Default: snowtag_queries.")
  private String name = "snowtag_queries";

  @Option(
      names = "--label",
      split = ",",
      paramLabel = "KEY",
      description = "Labels that get a column of their own.")
  private List<String> labels = List.of();

  @Option(
      names = "--no-attribution",
      description = "Leave out QUERY_ATTRIBUTION_HISTORY, and with it credits and root IDs.")
  private boolean noAttribution;

  @Option(
      names = "--days",
      paramLabel = "N",
      description =
          "How far back the view reaches, and so how much each query on it scans. Default: 90.")
  private int days = 90;

  @Override
  protected ExitCode run() {
    if (days < 1) {
      throw Failure.badInput("--days must be at least 1.");
    }
    if (!Sql.isName(name, 3)) {
      throw Failure.badInput(
          "--name \"" + name + "\" is not a Snowflake name, such as db.schema.view.");
    }
    out().out().print(TaggedView.sql(name, labels, !noAttribution, days));
    return ExitCode.OK;
  }
}
