package dev.snowtag.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.example.bench.HollowWorker;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Two million queries under a small journal, in bursts that each wait for the journal's thread. */
final class ServiceJournal {
  private static final int QUERIES = 2_000_000;
  private static final int BURST = 5_000;
  private static final int JOURNAL_MB = 20;
  private static final double MB = 1 << 20;

  private ServiceJournal() {}

  static void run(Table table) throws Exception {
    Path folder = Files.createTempDirectory(Path.of("benchmarks/target"), "service");
    Jvm jvm =
        Jvm.withHollowDriver()
            .withAgent()
            .with("-Xmx512m", "-Dsnowtag.journal=" + folder, "-Dsnowtag.journal_mb=" + JOURNAL_MB);
    try (Resident service = new Resident(jvm, HollowWorker.class.getName(), "")) {
      long earlyHeap = 0;
      long mostDisk = 0;
      for (int sent = BURST; sent <= QUERIES; sent += BURST) {
        service.task("requests", BURST).call();
        awaitRecord(folder, sent);
        mostDisk = Math.max(mostDisk, files(folder).stream().mapToLong(File::length).sum());
        if (sent == QUERIES / 10) {
          earlyHeap = service.task("heap", 0).call().result();
        }
      }
      long lateHeap = service.task("heap", 0).call().result();
      String what = "A service's live heap after two million queries under `journal_mb=20`";
      table.add(what, "MB", one(lateHeap / MB), "after a tenth", one(earlyHeap / MB), 1.1);
      table.add("The same: most disk", "MB", one(mostDisk / MB), "allowed", one(JOURNAL_MB), 1);
    } finally {
      files(folder).forEach(File::delete);
    }
  }

  private static void awaitRecord(Path folder, int number) throws Exception {
    for (int tries = 0; !newestFile(folder).contains("\"query\",\"n\":" + number + ","); tries++) {
      if (tries == 1000) {
        throw new IllegalStateException("The journal lacks query " + number);
      }
      Thread.sleep(30);
    }
  }

  private static String newestFile(Path folder) throws IOException {
    File newest = files(folder).stream().max(Comparator.naturalOrder()).orElse(null);
    try {
      return newest == null ? "" : Files.readString(newest.toPath(), ISO_8859_1);
    } catch (NoSuchFileException justCompressed) {
      return "";
    }
  }

  private static List<File> files(Path folder) {
    return List.of(Objects.requireNonNull(folder.toFile().listFiles()));
  }

  private static Series one(double value) {
    return new Series(List.of(value));
  }
}
