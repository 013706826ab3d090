package dev.snowtag.cli;

import static dev.snowtag.cli.Books.HOUR;
import static dev.snowtag.cli.Past.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each credit is counted once, on an account and in its export. */
class BillTest {
  @TempDir Path folder;

  private static List<String> byTeam(Books books, Object... period) {
    return books
        .ask(Stream.concat(Stream.of("cost", "--by", "team"), Stream.of(period)).toArray())
        .fields("kind", "team", "queries", "credits");
  }

  private static Past on(String warehouse, String size, String team, double from, double to) {
    return query(team + from, from, to)
        .tag("team", team)
        .with("WAREHOUSE_NAME", warehouse)
        .with("WAREHOUSE_SIZE", size);
  }

  @Test
  void aQueryThatCrossesThePeriodsEndIsSplit() {
    Past crossing = on("WH", "Medium", "finance", 0, 2 * HOUR);
    Books books =
        new Books(folder, crossing).attribute(crossing, 8).bill("WH", 0, 4).bill("WH", 1, 4);

    assertThat(byTeam(books, "--until", Past.at(HOUR)))
        .containsExactly("tagged finance 1 4", "idle null 0 0");
    assertThat(byTeam(books, "--since", Past.at(HOUR)))
        .containsExactly("tagged finance 0 4", "idle null 0 0");
  }

  @Test
  void rowsThatStandTwiceAreBilledOnce() {
    Past twice = on("WH", "Small", "finance", 0, HOUR / 2.0);
    Books books = new Books(folder, twice, twice).attribute(twice, 1).attribute(twice, 1);

    assertThat(byTeam(books.bill("WH", 0, 1.5).bill("WH", 0, 1.5)))
        .containsExactly("tagged finance 1 1", "idle null 0 0.5");
  }

  @Test
  void warehousesWithNoFixedRateArePricedByTheirMeteringOrNotAtAll() {
    Past metered = on("FLEX", "ADAPTIVE", "metered", 2400, HOUR + 600);
    Books books =
        new Books(
            folder,
            metered,
            on("FLEX", "ADAPTIVE", "unmetered", HOUR + 1200, HOUR + 1800),
            on("COMPUTE_SERVICE_WH_USER_TASKS_POOL", "Large", "serverless", 0, HOUR));
    books.meter(metered, 0, 2).meter(metered, 1, 1).bill("FLEX", 0, 2).bill("FLEX", 1, 1.5);

    assertThat(byTeam(books))
        .containsExactly(
            "tagged metered 1 3",
            "tagged unmetered 1 0.5",
            "tagged serverless 1 null",
            "idle null 0 0");
    assertThat(byTeam(books, "--until", Past.at(HOUR))).contains("tagged metered 1 2");
  }

  @Test
  void theBillSetsTheRateOfAGen2Warehouse() {
    Books books =
        new Books(
            folder, on("BUSY", "Medium", "busy", 0, HOUR), on("HALF", "Medium", "half", 0, 1800));

    assertThat(byTeam(books.bill("BUSY", 0, 5.4).bill("HALF", 0, 5.4)))
        .containsExactly("tagged busy 1 5.4", "tagged half 1 2.7", "idle null 0 2.7");
  }

  @Test
  void withoutABillTheGenerationSetsTheRateOrElseGen1sIsNamed() throws SQLException {
    Books books = new Books(folder, on("NEWER", "Medium", "finance", 0, HOUR));
    try (Connection connection = Account.EMULATOR.connect();
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE WAREHOUSE newer GENERATION = '2'");
    }

    Cli known = books.onAccount("cost", "--by", "team", "-o", "json");
    Cli unknown = books.onExport("cost", "--by", "team", "-o", "json");

    assertThat(known.fields("credits")).containsExactly("5.4");
    assertThat(known.err()).doesNotContain("Gen1");
    assertThat(unknown.fields("credits")).containsExactly("4");
    assertThat(unknown.err()).contains("Gen1's").doesNotContain("upper bound");
  }

  static LongStream seeds() {
    return LongStream.rangeClosed(1, Long.getLong("seeds", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rowsAddUpToTheBillAndAdjoiningPeriodsToTheirUnion(long seed) throws IOException {
    Random random = new Random(seed);
    Books books = new Books(Files.createDirectory(folder.resolve("export")));
    double billed = 0;
    for (String warehouse : new String[] {"A", "B", "FLEX"}) {
      for (int hour = 0; hour < 6; hour++) {
        double credits = random.nextInt(600) / 100.0;
        books.bill(warehouse, hour, credits);
        billed += credits;
      }
      for (int i = 0; i < 25; i++) {
        addAtRandom(books, warehouse, warehouse + i, random);
      }
    }
    Object cut = Past.at(1 + random.nextInt(4 * HOUR));

    Map<String, Double> whole = figures(books.ask("cost", "--by", "team"));
    Map<String, Double> parts = figures(books.ask("cost", "--by", "team", "--until", cut));
    figures(books.ask("cost", "--by", "team", "--since", cut))
        .forEach((name, figure) -> parts.merge(name, figure, Double::sum));

    assertThat(whole.get("all credits")).isCloseTo(billed, within(1e-6));
    assertThat(parts).containsOnlyKeys(whole.keySet());
    whole.forEach(
        (name, figure) -> assertThat(parts.get(name)).as(name).isCloseTo(figure, within(1e-6)));
  }

  private static void addAtRandom(Books books, String warehouse, String id, Random random) {
    double from = random.nextInt(4 * HOUR * 1000) / 1000.0;
    double length = random.nextInt(random.nextBoolean() ? 2000 : 2 * HOUR * 1000) / 1000.0;
    boolean adaptive = warehouse.equals("FLEX");
    Past query =
        on(
                warehouse,
                adaptive ? "ADAPTIVE" : "Small",
                "team-" + random.nextInt(4),
                from,
                from + length)
            .with("QUERY_ID", id)
            .with("CLUSTER_NUMBER", 1 + random.nextInt(2));
    switch (random.nextInt(5)) {
      case 0 -> query.with("QUERY_TAG", "");
      case 1 -> books.add(query);
      case 2 -> {
        query.call(id.hashCode());
        Past inside =
            query("in-" + id, from + length / 4, from + length / 2).session(id.hashCode());
        for (String column : new String[] {"WAREHOUSE_NAME", "WAREHOUSE_SIZE", "CLUSTER_NUMBER"}) {
          inside.with(column, query.columns.get(column));
        }
        books.add(inside.tag("team", "procedure"));
      }
      default -> {
        double credits = random.nextInt(100) / 100.0;
        if (adaptive) {
          books.meter(query, (int) (from / HOUR), credits);
        } else {
          books.attribute(query, credits);
        }
      }
    }
    books.add(query);
  }

  private static Map<String, Double> figures(Cli cost) {
    Map<String, Double> figures = new TreeMap<>();
    for (Map<String, Object> row : cost.rows()) {
      String name = row.get("kind") + " " + row.get("team");
      double credits = ((Number) row.get("credits")).doubleValue();
      assertThat(credits).isNotNegative();
      figures.put(name + " credits", credits);
      figures.put(name + " queries", ((Number) row.get("queries")).doubleValue());
      figures.merge("all credits", credits, Double::sum);
    }
    return figures;
  }
}
