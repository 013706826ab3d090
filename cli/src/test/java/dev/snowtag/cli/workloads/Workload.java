package dev.snowtag.cli.workloads;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/** One made-up application's history, on a warehouse of its own, and the wastes planted in it. */
public final class Workload {
  public final String app;
  public final Random random;
  public final List<Map<String, Object>> rows = new ArrayList<>();

  /** Each as its kind, a space, and its site. */
  public final Set<String> planted = new TreeSet<>();

  private final Instant origin;
  private long ids;

  public Workload(String app, long seed, Instant origin) {
    this.app = app;
    this.random = new Random(seed);
    this.origin = origin;
    this.ids = (app.hashCode() & 0xffffffffL) << 20;
  }

  /** A new run, which starts this many hours after the origin. */
  public Client run(String name, double hours) {
    return new Client(this, app + "-" + name, origin.plusMillis((long) (hours * 3_600_000)));
  }

  public void plant(String kind, String frame) {
    planted.add(kind + " " + qualified(frame));
  }

  public int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  @SafeVarargs
  public final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  public String qualified(String frame) {
    return "com.acme." + app.replace("-", "") + "." + frame;
  }

  String warehouse() {
    return app.toUpperCase(Locale.ROOT).replace('-', '_');
  }

  long nextId() {
    return ++ids;
  }

  /** Writes the rows as an export of QUERY_HISTORY, without the columns named. */
  public static Path export(Path file, List<Workload> workloads, String... without)
      throws IOException {
    List<String> columns = new ArrayList<>(workloads.get(0).rows.get(0).keySet());
    columns.removeAll(List.of(without));
    try (CsvWriter out = CsvWriter.builder().build(file)) {
      out.writeRecord(columns);
      for (Workload workload : workloads) {
        for (Map<String, Object> row : workload.rows) {
          out.writeRecord(columns.stream().map(c -> Objects.toString(row.get(c), "")).toList());
        }
      }
    }
    return file;
  }
}
