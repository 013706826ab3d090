package com.example.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** The demo's last two scenes: a person on call, and a pull request. */
record Ending(ScratchSchema schema, Jvms jvms) {
  private static final String SOURCE = "demo-app/src/main";
  private static final int CHECK_FAILED = 4;

  void fromAlertToLine(String failedRun, String since)
      throws IOException, SQLException, InterruptedException {
    jvms.cli("show", schema.failedQueryOf(failedRun), "--since", since, "--source", SOURCE);
  }

  void catchAddedLoop() throws IOException, InterruptedException {
    Path folder = Files.createDirectories(Path.of("demo-app/target/check-" + schema.suffix()));
    String journal = folder.resolve("journal").toString();
    String baseline = folder.resolve("queries.txt").toString();

    jvms.job(0, "journal=" + journal + ",run=before", TopOrders.class, schema.name());
    jvms.cli("check", "before", "--journal", journal, "--baseline", baseline, "--update");
    System.out.println("\n" + Files.readString(Path.of(baseline)));

    jvms.job(
        0, "journal=" + journal + ",run=after", TopOrders.class, schema.name(), "with-regions");
    jvms.cli(
        CHECK_FAILED,
        "check",
        "after",
        "--journal",
        journal,
        "--baseline",
        baseline,
        "--source",
        SOURCE);
  }
}
