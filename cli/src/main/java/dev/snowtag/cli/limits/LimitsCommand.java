package dev.snowtag.cli.limits;

import dev.snowtag.cli.command.TabularCommand;
import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Table;
import dev.snowtag.cli.output.Words;
import dev.snowtag.tagging.limits.BadLimits;
import dev.snowtag.tagging.limits.LimitsFile;
import dev.snowtag.tagging.limits.Rules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "limits",
    description = "Show what a file of limits would have done to past queries, and to whose.",
    footer = {
      "  snowtag limits limits.properties --connection prod --app shop --since 24h",
      "  snowtag limits limits.properties --journal /var/log/snowtag"
    })
public final class LimitsCommand extends TabularCommand {
  private static final int SITES_IN_TABLE = 5;

  @Parameters(paramLabel = "FILE", description = "The file that the agent takes as limits=FILE.")
  private Path file = Path.of("");

  @Override
  protected Answer ask(Progress progress) {
    Rules rules = rules();
    List<Effect> effects =
        read(progress, history -> Replay.of(rules, history, options.selection()));
    notes.addAll(0, remarks(effects));
    return () -> {
      print(effects, records(), screen -> table(effects, screen));
      return ExitCode.OK;
    };
  }

  private Rules rules() {
    Rules rules;
    try {
      rules = LimitsFile.parse(LimitsFile.textOf(file));
    } catch (BadLimits bad) {
      throw Failure.badInput(file + " " + bad.getMessage() + ".");
    }
    if (rules.all().isEmpty()) {
      throw Failure.badInput(file + " has no rule. A rule is such as loops.max_queries=500.");
    }
    return rules;
  }

  private static List<String> remarks(List<Effect> effects) {
    List<String> remarks = new ArrayList<>();
    for (Effect effect : effects) {
      String rule = "The rule '" + effect.rule.name() + "'";
      if (effect.queries == 0) {
        remarks.add(
            rule + " fits no query. Compare its conditions with `snowtag queries -o json`.");
      } else if (effect.uncounted > 0) {
        remarks.add(
            "%s does not count %s with no step_id. Add %s.per=run to count a whole run."
                .formatted(rule, Words.queries(effect.uncounted), effect.rule.name()));
      }
    }
    if (effects.stream().anyMatch(effect -> effect.delayed > 0)) {
      remarks.add("A delay is judged by when the queries really ran, and so is an estimate.");
    }
    return remarks;
  }

  private static Records<Effect> records() {
    return new Records<Effect>()
        .field("rule", effect -> effect.rule.name())
        .field("queries", effect -> effect.queries)
        .field("refused", effect -> effect.refused)
        .field("timed_out", effect -> effect.timedOut)
        .field("delayed", effect -> effect.delayed)
        .field("sites", Effect::sites);
  }

  private static void table(List<Effect> effects, Screen screen) {
    Table table =
        new Table()
            .text("RULE")
            .figure("QUERIES")
            .figure("REFUSED")
            .figure("TIMED OUT")
            .figure("DELAYED")
            .rest("SITES HIT");
    for (Effect effect : effects) {
      List<String> sites = effect.sites();
      table.row(
          sites.isEmpty() ? Style.PLAIN : Style.NOTABLE,
          List.of(
              effect.rule.name() + (effect.rule.onlyWarns() ? " (warn)" : ""),
              Words.number(effect.queries),
              Words.number(effect.refused),
              Words.number(effect.timedOut),
              Words.number(effect.delayed),
              sites.isEmpty() ? "" : hits(effect, sites.get(0))));
      for (int i = 1; i < Math.min(sites.size(), SITES_IN_TABLE); i++) {
        table.aside(Style.NOTABLE, 5, hits(effect, sites.get(i)));
      }
      if (sites.size() > SITES_IN_TABLE) {
        table.aside(Style.FAINT, 5, "and " + (sites.size() - SITES_IN_TABLE) + " more in -o json");
      }
    }
    table.print(screen);
  }

  private static String hits(Effect effect, String site) {
    return Frames.brief(site) + " (" + Words.number(effect.hits.get(site)) + ")";
  }
}
