package dev.snowtag.cli;

import static dev.snowtag.cli.Account.ask;
import static dev.snowtag.cli.Past.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.snowtag.emulator.History.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class CostTest {
  private static final int HOUR = 3600;

  private static List<String> byTeam() {
    return ask("cost", "--by", "team", "-o", "json").fields("team", "queries", "credits");
  }

  private static void attribute(Past query, double credits) {
    Account.EMULATOR
        .history()
        .add(
            View.QUERY_ATTRIBUTION_HISTORY,
            List.of(
                Map.of(
                    "QUERY_ID",
                    query.columns.get("QUERY_ID"),
                    "START_TIME",
                    query.columns.get("START_TIME"),
                    "END_TIME",
                    query.columns.get("END_TIME"),
                    "CREDITS_ATTRIBUTED_COMPUTE",
                    credits)));
  }

  private static void meter(String warehouse, int hour, double credits) {
    Account.EMULATOR
        .history()
        .add(
            View.WAREHOUSE_METERING_HISTORY,
            List.of(
                Map.of(
                    "WAREHOUSE_NAME",
                    warehouse,
                    "START_TIME",
                    Past.at(hour * HOUR),
                    "END_TIME",
                    Past.at((hour + 1) * HOUR),
                    "CREDITS_USED_COMPUTE",
                    credits)));
  }

  @Test
  void aLocaleWithOtherDigitsChangesNoAnswer() {
    Account.has(query("a", 0, HOUR).tag("team", "finance", "run", "r"));
    meter("WH", 0, 2);
    List<String> costs = byTeam();
    String runs = ask("runs", "-o", "json").succeeded().out();
    Locale usual = Locale.getDefault(Locale.Category.FORMAT);
    Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag("ar-EG-u-nu-arab"));
    try {
      assertThat(byTeam()).isEqualTo(costs);
      assertThat(ask("runs", "-o", "json").succeeded().out()).isEqualTo(runs);
      ask("show", "latest").succeeded();
    } finally {
      Locale.setDefault(Locale.Category.FORMAT, usual);
    }
  }

  @Test
  void theTableHasMoneyUntaggedWorkIdleTimeAndATotal() {
    Account.has(
        query("a", 0, 2 * HOUR).tag("team", "finance").with("CREDITS_USED_CLOUD_SERVICES", 0.25),
        query("b", HOUR, 2 * HOUR));
    meter("WH", 0, 1);
    meter("WH", 1, 1);
    meter("WH", 2, 0.5);
    meter("UNUSED", 0, 1.5);

    assertThat(ask("cost", "--by", "team", "--price", "3").succeeded().out())
        .startsWith(
            """
            TEAM        QUERIES  CREDITS   COST   SHARE  CLOUD SERVICES
            finance           1     1.50   4.50   37.5%           0.250
            (untagged)        1     0.50   1.50   12.5%           0.000
            (idle)                  2.00   6.00   50.0%
            Total             2     4.00  12.00  100.0%           0.250

            Credits are an estimate:\
            """)
        .doesNotContain("upper bound");
  }

  @Test
  void timeIsSharedFirstAndFilteredAfterwards() {
    Account.has(
        query("earlier", 0, 2 * HOUR).tag("app", "other"),
        query("mine", HOUR, 2 * HOUR).tag("app", "mine", "run", "r"));

    assertThat(ask("cost", "--app", "mine", "-o", "json").fields("app", "credits"))
        .containsExactly("mine 0.5");
    assertThat(ask("cost", "--run", "latest", "-o", "json").fields("app", "credits"))
        .containsExactly("mine 0.5");
    assertThat(ask("cost", "--since", Past.at(HOUR), "-o", "json").fields("app", "credits"))
        .containsExactly("mine 0.5", "other 0.5");
    assertThat(
            Account.askUntilNow("cost", "--until", Past.at(HOUR), "-o", "json")
                .fields("app", "credits"))
        .containsExactly("other 1");
  }

  @Test
  void onlyRunningTimeOnAWarehouseCountsAtThatWarehousesRate() {
    Account.has(
        query("queued", 0, 2 * HOUR).tag("team", "queued").with("EXECUTION_TIME", HOUR * 1000),
        query("big", 0, HOUR)
            .tag("team", "snowpark")
            .with("WAREHOUSE_NAME", "ML")
            .with("WAREHOUSE_SIZE", "Medium")
            .with("WAREHOUSE_TYPE", "SNOWPARK-OPTIMIZED"),
        query("cached", HOUR, 2 * HOUR).tag("team", "cached").with("WAREHOUSE_SIZE", null),
        query("new", 0, HOUR)
            .tag("team", "adaptive")
            .with("WAREHOUSE_NAME", "A")
            .with("WAREHOUSE_SIZE", "ADAPTIVE"));

    Cli cost = ask("cost", "--by", "team", "-o", "json");

    assertThat(cost.fields("team", "credits"))
        .containsExactly("snowpark 6", "queued 1", "adaptive null", "cached 0");
    assertThat(cost.err()).contains("The credits of 1 query are unknown");
  }

  @Test
  void aCallAndItsStatementsPayAsOneQuery() {
    Account.has(
        query("call", 0, HOUR).call(1).tag("team", "finance"),
        query("inside", 0, HOUR / 2.0).session(1),
        query("beside-it", 0, HOUR).session(1),
        query("neighbour", 0, HOUR).session(2).tag("team", "growth"));

    assertThat(byTeam()).containsExactly("finance 3 0.5", "growth 1 0.5");
  }

  @Test
  void snowflakesOwnFiguresWinAndTheEstimateFillsTheirGaps() {
    Past known = query("known", 0, HOUR).tag("team", "known");
    Account.has(
        known,
        query("tiny", 2 * HOUR, 2 * HOUR + 0.05).tag("team", "tiny"),
        query("gap", 3 * HOUR, 4 * HOUR).tag("team", "gap"));
    attribute(known, 7);

    Cli cost = ask("cost", "--by", "team", "-o", "json");

    assertThat(cost.fields("team", "credits", "estimated_credits"))
        .containsExactly("known 7 0", "gap 1 1", "tiny 0 0");
    assertThat(cost.err()).contains("2 queries are Snowflake's own", "1 query are an estimate");
  }

  @Test
  void anyJsonTagsKeyCountsAndOursWinsAClash() {
    Account.has(
        query("clash", 0, 3 * HOUR).tag("team", "theirs", "snowtag_team", "ours"),
        query("dbt", 3 * HOUR, 5 * HOUR).with("QUERY_TAG", "{\"team\":\"analytics\"}"),
        query("broken", 5 * HOUR, 6 * HOUR).with("QUERY_TAG", "{\"team\":"));

    assertThat(byTeam()).containsExactly("ours 1 3", "analytics 1 2", "null 1 1");
    assertThat(ask("cost", "--by", "it's\\,warehouse_name").err())
        .contains("No query has the key \"it's\\\"", "tags have: team.");
  }

  @Property(tries = 4, seed = "5", shrinking = ShrinkingMode.OFF)
  void theEstimateEqualsSharingOutEachSecondByHand(@ForAll Random random) {
    record Span(int from, int to, int lane) {}
    List<Span> spans = new ArrayList<>();
    List<Past> history = new ArrayList<>();
    for (int i = 0; i < 150; i++) {
      int from = random.nextInt(300);
      Span span = new Span(from, from + random.nextInt(25), random.nextInt(4));
      spans.add(span);
      history.add(
          query("q" + i, span.from, span.to)
              .tag("index", i)
              .with("WAREHOUSE_NAME", "WH" + span.lane / 2)
              .with("CLUSTER_NUMBER", 1 + span.lane % 2));
    }
    Account.has(history);

    List<Map<String, Object>> rows = ask("cost", "--by", "index", "-o", "json").rows();

    assertThat(rows).hasSameSizeAs(spans);
    for (Map<String, Object> row : rows) {
      Span span = spans.get(Integer.parseInt((String) row.get("index")));
      double seconds = 0;
      for (int second = span.from; second < span.to; second++) {
        int now = second;
        seconds +=
            1.0
                / spans.stream()
                    .filter(other -> other.lane == span.lane && other.from <= now && now < other.to)
                    .count();
      }
      assertThat(((Number) row.get("credits")).doubleValue())
          .isCloseTo(seconds / HOUR, within(1e-8));
    }
  }
}
