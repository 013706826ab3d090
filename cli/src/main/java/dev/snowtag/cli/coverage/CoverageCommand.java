package dev.snowtag.cli.coverage;

import dev.snowtag.cli.command.PriceOption;
import dev.snowtag.cli.command.TabularCommand;
import dev.snowtag.cli.coverage.TagCoverage.Kind;
import dev.snowtag.cli.coverage.TagCoverage.Workload;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Queries;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Table;
import dev.snowtag.cli.output.Words;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "coverage",
    description = "Show how much of the cost is tagged, and which JDBC workloads to tag next.",
    footer = "  snowtag coverage --connection prod --since 30d --price 3")
public final class CoverageCommand extends TabularCommand {
  @Mixin private final PriceOption price = new PriceOption();

  @Override
  protected Answer ask(Progress progress) {
    if (options.selection().app() != null) {
      throw Failure.badInput(
          "coverage takes no --app: untagged queries have none. Try --where user_name=NAME.");
    }
    TagCoverage coverage = read(progress, this::measure);
    if (!forPeople()) {
      notes.add(0, summary(coverage));
    }
    return () -> {
      print(coverage.toTag(), records(coverage), screen -> table(coverage, screen));
      return ExitCode.OK;
    };
  }

  private TagCoverage measure(History history) {
    Facts facts = history.facts(options.selection().where(Queries.NOT_THE_CLIS), TagCoverage.NEEDS);
    Optional<String> clients = history.source().clients(facts.keep(TagCoverage.UNTAGGED_SESSIONS));
    TagCoverage coverage = TagCoverage.of(facts, clients.orElse(null));
    if (coverage.toTag().stream().anyMatch(work -> work.kind() == Kind.UNKNOWN_CLIENT)) {
      notes.add(
          clients.isPresent()
              ? "A client is unknown where ACCOUNT_USAGE.SESSIONS lacks its session: it lags by up to 3 hours."
              : "Clients are unknown, so some may not be JDBC. They come from an account's ACCOUNT_USAGE.SESSIONS, which needs the database role SNOWFLAKE.SECURITY_VIEWER.");
    }
    notes.add(
        "Credits are those of queries, without idle time. Any that Snowflake has not attributed are estimates, as in snowtag cost.");
    return coverage;
  }

  private Records<Workload> records(TagCoverage coverage) {
    Records<Workload> records =
        new Records<Workload>()
            .field("user_name", Workload::user)
            .field("client", Workload::client)
            .field("driver_version", Workload::driverVersion)
            .field("supported", Workload::supported)
            .field("application", Workload::application)
            .field("query_tag", Workload::ownTag)
            .field("sessions", Workload::sessions)
            .field("queries", Workload::queries)
            .field("credits", Workload::credits);
    if (price.perCredit != null) {
      records.field("cost", work -> price.of(work.credits()));
    }
    Double tagged = coverage.share(coverage.credits(Kind.TAGGED));
    return records
        .field("share", work -> coverage.share(work.credits()))
        .field("tagged_share", work -> tagged);
  }

  private void table(TagCoverage coverage, Screen screen) {
    screen.line(Style.STRONG, summary(coverage));
    if (coverage.toTag().isEmpty()) {
      screen.line(Style.PLAIN, "No untagged JDBC workload used a warehouse.");
      return;
    }
    double all = coverage.credits(Kind.values());
    Table table =
        new Table()
            .text("USER")
            .text("CLIENT")
            .text("AGENT SUPPORTS IT")
            .figure("QUERIES")
            .figure("CREDITS")
            .figure(price.perCredit == null ? "" : "COST")
            .figure("SHARE")
            .rest("PROGRAM");
    for (Workload work : coverage.toTag()) {
      Double credits = work.credits();
      table.row(
          Boolean.FALSE.equals(work.supported()) ? Style.NOTABLE : Style.PLAIN,
          Arrays.asList(
              Objects.toString(work.user(), "unknown"),
              Objects.toString(work.client(), "unknown"),
              support(work),
              Words.number(work.queries()),
              credits == null ? "unknown" : Words.partOf(all, credits),
              price.text(all, credits),
              Words.percent(coverage.share(credits)),
              work.application()));
    }
    screen.blank();
    table.print(screen);
  }

  private static String support(Workload work) {
    Boolean supported = work.supported();
    if (supported == null) {
      return work.driverVersion() == null ? "unknown" : "not tested";
    }
    return supported ? "yes" : "no: upgrade it";
  }

  private static String summary(TagCoverage coverage) {
    double all = coverage.credits(Kind.values());
    if (all == 0) {
      return "No query of the period has credits.";
    }
    double tagged = coverage.credits(Kind.TAGGED);
    double others = coverage.credits(Kind.OTHER_CLIENT);
    return "Snowtag tagged %s of the credits: %s of %s.%s"
        .formatted(
            Words.percent(tagged / all),
            Words.partOf(all, tagged),
            Words.partOf(all, all),
            others == 0
                ? ""
                : " Clients other than JDBC used " + Words.percent(others / all) + ".");
  }
}
