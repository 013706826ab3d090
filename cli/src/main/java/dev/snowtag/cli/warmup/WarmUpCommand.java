package dev.snowtag.cli.warmup;

import dev.snowtag.cli.command.BaseCommand;
import dev.snowtag.cli.doctor.Rehearsal;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.account.AccountDatabase;
import dev.snowtag.cli.source.account.Login;
import dev.snowtag.emulator.Emulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;

/**
 * Runs the commands on made-up history. {@code bin/snowtag} has the JVM archive the classes that
 * this loads, and later commands then start sooner. It reads nothing of the user's.
 */
@Command(
    name = "warmup",
    hidden = true,
    description = "Load the classes of every command, so that the launcher can archive them.",
    footer = "  snowtag warmup")
public final class WarmUpCommand extends BaseCommand {
  private static final String RUN = "warm";

  private static final String HEADER =
      "QUERY_ID,QUERY_TEXT,QUERY_TYPE,QUERY_TAG,SESSION_ID,WAREHOUSE_NAME,WAREHOUSE_SIZE,"
          + "EXECUTION_STATUS,START_TIME,END_TIME,EXECUTION_TIME\n";

  private static final String ROW =
      """
      q%1$s,select * from orders where id = %1$s,SELECT,"{""snowtag"":1,""app"":""a"",""run"":""%2$s"",\
      ""caller"":""a.Dao.find"",""line"":7,""path"":""a.Job.main:3 > Dao.find:7""}",1,W,Small,SUCCESS,%3$s,%4$s,90
      """;

  /** Enough to be a loop, so that advice is worded too. */
  private static final int ROWS = 100;

  @Override
  protected ExitCode run() {
    try {
      onAnExport();
      onAnAccount();
      return ExitCode.OK;
    } catch (IOException e) {
      throw Failure.failed("Could not write made-up history", e);
    }
  }

  private static void onAnExport() throws IOException {
    StringBuilder text = new StringBuilder(HEADER);
    Instant start = Instant.now().minusSeconds(ROWS);
    for (int i = 0; i < ROWS; i++, start = start.plusMillis(101)) {
      text.append(ROW.formatted(i, RUN, start, start.plusMillis(100)));
    }
    Path file = Files.writeString(Files.createTempFile("snowtag", ".csv"), text);
    try {
      for (Rehearsal rehearsal : Rehearsal.ALL) {
        if (!rehearsal.name().equals("cancel")) {
          rehearsal.run(RUN, null, List.of("--from", file.toString()));
        }
      }
    } finally {
      Files.delete(file);
    }
  }

  /** What is left is the driver, which any command loads. */
  private static void onAnAccount() throws IOException {
    try (Emulator emulator = Emulator.start();
        AccountDatabase account = Login.to(emulator.jdbcUrl())) {
      Rehearsal.ALL.get(0).run(RUN, account, List.of());
    }
  }
}
