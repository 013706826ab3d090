package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On random histories, a report's credits for each day are those of the command. */
class ReportCostPropertyTest {
  /** Berlin's clocks change in these days. */
  private static final Instant START = Instant.parse("2026-10-22T00:00:00Z");

  @ParameterizedTest
  @CsvSource({"1, Europe/Berlin", "2, Asia/Kathmandu"})
  void forQueriesThatCrossMidnightAndTheEndsOfThePeriod(
      long seed, ZoneId zone, @TempDir Path folder) throws IOException {
    Random random = new Random(seed);
    StringBuilder csv =
        new StringBuilder("QUERY_ID,START_TIME,END_TIME,WAREHOUSE_NAME,WAREHOUSE_SIZE,QUERY_TAG\n");
    for (int i = 0; i < 200; i++) {
      Instant start = START.plusSeconds(random.nextInt(7 * 86_400));
      csv.append(
          "q%d,%s,%s,WH%d,Small,t\n"
              .formatted(i, start, start.plusSeconds(random.nextInt(40_000)), random.nextInt(3)));
    }
    Path page = folder.resolve("report.html");
    List<Object> source =
        List.of(
            "--csv",
            Files.writeString(folder.resolve("history.csv"), csv),
            "--zone",
            zone,
            "--since",
            "2026-10-23T05:17",
            "--until",
            "2026-10-27T19:43");

    run(source, "report", "--file", page).succeeded();

    ReportFile file = ReportFile.read(page);
    JsonNode report = file.json("report");
    double[] periods = file.numbers("charge.period");
    double[] credits = file.numbers("charge.credits");
    Map<Object, Double> byDay = new HashMap<>();
    for (int i = 0; i < credits.length; i++) {
      Instant start =
          Instant.ofEpochMilli(report.at("/periods/bounds/" + (int) periods[i]).asLong());
      byDay.merge(LocalDate.ofInstant(start, zone).toString(), credits[i], Double::sum);
    }
    List<Map<String, Object>> expected =
        run(source, "cost", "--by", "query_tag", "--per", "day", "--output", "json").rows();
    assertThat(byDay).hasSize(5).hasSameSizeAs(expected);
    for (Map<String, Object> day : expected) {
      assertThat(byDay.get(day.get("period")))
          .isCloseTo(((Number) day.get("credits")).doubleValue(), within(1e-6));
    }
    assertThat(report.get("earlier").asInt()).isPositive();
    assertThat(report.get("count").asInt() - report.get("earlier").asInt())
        .isEqualTo(expected.stream().mapToInt(day -> (Integer) day.get("queries")).sum());
    // The first and the last day are cut, so they are never compared.
    assertThat(report.at("/periods/firstWhole").asInt()).isEqualTo(1);
    assertThat(report.at("/periods/endOfWhole").asInt()).isEqualTo(4);
  }

  private static Cli run(List<Object> source, Object... command) {
    return Cli.run(Stream.concat(Stream.of(command), source.stream()).toArray());
  }
}
