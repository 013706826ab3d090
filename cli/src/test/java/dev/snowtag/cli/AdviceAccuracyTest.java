package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.workloads.Fleet;
import dev.snowtag.cli.workloads.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dseed=N -Dworkloads=N} draws another fleet. */
class AdviceAccuracyTest {
  @Test
  void nearlyEveryPlantedWasteIsFoundAndLittleElse(@TempDir Path folder) throws IOException {
    List<Workload> fleet =
        Fleet.draw(
            Long.getLong("seed", 7001),
            Integer.getInteger("workloads", 40),
            Instant.parse("2026-11-02T00:00:00Z"));
    Path export = Workload.export(folder.resolve("fleet.csv"), fleet);

    Cli answer = Cli.run("advise", "--csv", export, "-o", "json");

    List<String> found = new ArrayList<>(answer.fields("kind", "site"));
    // Whether a timer keeps its warehouse awake depends on the other steps. So a heartbeat has no
    // label, and a poll is rightly found under either kind.
    found.replaceAll(
        finding -> finding.replaceFirst("keeps-awake(?= .*\\.poll:)", "repeated-query"));
    found.removeIf(finding -> finding.matches("keeps-awake .*\\.beat:.*"));
    List<String> planted = fleet.stream().flatMap(workload -> workload.planted.stream()).toList();
    List<String> missed = planted.stream().filter(Predicate.not(found::contains)).toList();
    List<String> wrong = found.stream().filter(Predicate.not(planted::contains)).toList();
    System.out.printf(
        "Missed %d of %d planted wastes: %s%nNot planted were %d of %d findings: %s%n",
        missed.size(), planted.size(), missed, wrong.size(), found.size(), wrong);
    assertThat(missed).hasSizeLessThanOrEqualTo(planted.size() / 20);
    assertThat(wrong).hasSizeLessThanOrEqualTo(found.size() / 20);

    assertThat(answer.rows())
        .allSatisfy(
            row -> {
              assertThat(figure(row, "saving_ms")).isBetween(0.0, figure(row, "elapsed_ms"));
              assertThat(figure(row, "saving_credits")).isNotNegative();
            });
  }

  private static double figure(Map<String, Object> row, String field) {
    return row.get(field) instanceof Number number ? number.doubleValue() : 0;
  }
}
