package dev.snowtag.cli.queries;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.command.SourceLines;
import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.facts.Labels;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.locks.Blocker;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Table;
import dev.snowtag.cli.output.Words;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that is known of one query, for people. */
public record QueryText(
    Query query, @Nullable Blocker blocker, List<Neighbour> neighbours, @Nullable String link) {
  private static final int LABEL_WIDTH = 12;

  public static String error(@Nullable String code, @Nullable String message) {
    return "Error"
        + (code == null ? "" : " " + code)
        + (message == null ? "" : ": " + message.strip());
  }

  /** Its JVM, session and user, as far as they are known. */
  public static @Nullable String sender(Query query) {
    Long session = query.session();
    return join(
        ", ",
        label("JVM", query.tag().get("jvm")),
        label("session", session == null ? null : session.toString()),
        label("user", query.user()));
  }

  /** A few lines, which start with its site. */
  public static String describe(Blocker blocker) {
    Query holder = blocker.query();
    String whose =
        holder == null
            ? null
            : join(
                ", ",
                label("app", holder.tag().get("app")),
                label("run", holder.tag().get("run")),
                label("user", holder.user()));
    return (blocker.isInferred() ? "probably " : "")
        + blocker.name()
        + (whose == null ? "" : " (" + whose + ")")
        + "\nwhose transaction locked "
        + blocker.resource()
        + (blocker.queryId() == null ? "" : " with query " + blocker.queryId())
        + (holder == null || holder.sql() == null
            ? ""
            : "\n" + Words.cut(Words.oneLine(holder.sql()), 200));
  }

  public void print(ZoneId zone, Screen screen, Optional<Checkout> checkout) {
    Map<String, String> tag = query.tag();
    String site = query.place().site();
    String status =
        query.outcome().word() + (query.retried() ? ", and later retried with success" : "");
    screen.line(Style.STRONG, Words.oneLine("Query " + query.id() + ": " + status));
    screen.blank();
    field(
        screen,
        Style.STRONG,
        "Site",
        site == null
            ? "unknown: Snowtag did not tag this query"
            : join(", ", site, label("which calls", query.origin().innerMethod())));
    field(screen, Style.STRONG, "SQL file", new SiteNames(checkout).sqlFile(query.origin()));
    field(screen, Style.PLAIN, "Path", join("\n> ", query.frames().toArray(String[]::new)));
    if (query.errorCode() != null || query.errorMessage() != null) {
      field(screen, Style.BAD, "Error", join(": ", query.errorCode(), query.errorMessage()));
    }
    Long blockedMs = query.blockedMs();
    if (query.outcome() == Outcome.BLOCKED || (blockedMs != null && blockedMs > 0)) {
      String holder =
          blocker == null ? "unknown: this history does not show who" : describe(blocker);
      field(screen, Style.NOTABLE, "Blocked by", holder);
    }
    field(
        screen,
        Style.PLAIN,
        "App",
        join(
            ", ",
            tag.get("app"),
            label("version", tag.get("version")),
            label("commit", tag.get("commit"))));
    field(screen, Style.PLAIN, "Run", tag.get("run"));
    field(
        screen,
        Style.PLAIN,
        "Step",
        join(", ", tag.get("step"), label("execution", tag.get("step_id"))));
    field(screen, Style.PLAIN, "Through", join(", ", tag.get("library"), tag.get("jdbc")));
    field(screen, Style.PLAIN, "Scope", tag.get("scope"));
    field(
        screen,
        Style.PLAIN,
        "Trace",
        join(", ", tag.get("trace_id"), label("span", tag.get("span_id"))));
    field(screen, Style.PLAIN, "Labels", Labels.describe(query.labels()));
    field(screen, Style.PLAIN, "Own tag", tag.get("query_tag"));
    field(screen, Style.PLAIN, "Inside", label("query", query.parentId()));
    field(screen, Style.PLAIN, "Started", Words.time(query.startMs(), zone) + " " + zone);
    field(screen, Style.PLAIN, "Took", join(": ", Words.duration(query.elapsedMs()), phases()));
    field(screen, Style.PLAIN, "Rows", Words.number(query.rows()));
    field(
        screen,
        Style.PLAIN,
        "Sent from",
        join(", ", sender(query), label("warehouse", query.warehouse())));
    field(screen, Style.PLAIN, "Snowsight", link);
    field(screen, Style.PLAIN, "SQL", query.sql());
    SourceLines source = new SourceLines(checkout, screen, "");
    source.print(query.origin());
    Query holder = blocker == null ? null : blocker.query();
    if (holder != null) {
      source.print(holder.origin());
    }
    if (neighbours.size() > 1) {
      screen.blank();
      printNeighbours(screen);
    }
  }

  private @Nullable String phases() {
    return join(
        ", ",
        phase("compiling", query.compileMs()),
        phase("queued", query.queueMs()),
        phase("blocked", query.blockedMs()),
        phase("executing", query.executionMs()));
  }

  private void printNeighbours(Screen screen) {
    Table table =
        new Table()
            .text("")
            .text("NEIGHBOURS")
            .figure("AT")
            .figure("TOOK")
            .text("QUERY")
            .rest("SQL");
    for (Neighbour near : neighbours) {
      long offset = near.startMs() - query.startMs();
      boolean isIt = near.id().equals(query.id());
      table.row(
          isIt ? Style.STRONG : QueryTable.styleOf(near.outcome()),
          Arrays.asList(
              isIt ? ">" : near.outcome() == Outcome.OK ? "" : near.outcome().name(),
              near.site() == null ? "" : Frames.brief(near.site()),
              (offset < 0 ? "-" : "+") + Words.duration(Math.abs(offset)),
              Words.duration(near.elapsedMs()),
              near.id(),
              near.sql()));
    }
    table.print(screen);
  }

  private static void field(Screen screen, Style style, String name, @Nullable String value) {
    String label = name;
    for (String line : Objects.requireNonNullElse(value, "").strip().lines().toList()) {
      screen.line(style, (label + " ".repeat(LABEL_WIDTH - label.length()) + line).stripTrailing());
      label = "";
    }
  }

  private static @Nullable String phase(String name, @Nullable Long millis) {
    return millis == null ? null : Words.duration(millis) + " " + name;
  }

  private static @Nullable String label(String name, @Nullable String value) {
    return value == null ? null : name + " " + value;
  }

  private static @Nullable String join(String separator, @Nullable String... parts) {
    String joined = Stream.of(parts).filter(Objects::nonNull).collect(joining(separator));
    return joined.isEmpty() ? null : joined;
  }
}
