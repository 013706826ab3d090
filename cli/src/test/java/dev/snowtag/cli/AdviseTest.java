package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.workloads.Textbook;
import dev.snowtag.cli.workloads.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdviseTest {
  @TempDir static Path folder;

  private static final List<Workload> WORKLOADS = new ArrayList<>();
  private static Path export;
  private static Cli answer;

  @BeforeAll
  static void adviseOnEveryCase() throws IOException {
    Textbook.CASES.forEach(
        (name, work) -> {
          Workload workload = new Workload(name, 18, Past.T0);
          work.accept(workload);
          WORKLOADS.add(workload);
        });
    export = Workload.export(folder.resolve("history.csv"), WORKLOADS);
    answer = Cli.run("advise", "--csv", export, "-o", "json");
  }

  @Test
  void findsEachWasteAtItsSiteAndNothingInHealthyWork() {
    assertThat(answer.fields("kind", "site"))
        .containsExactlyInAnyOrderElementsOf(
            WORKLOADS.stream().flatMap(workload -> workload.planted.stream()).toList());
  }
}
