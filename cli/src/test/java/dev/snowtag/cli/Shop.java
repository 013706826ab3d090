package dev.snowtag.cli;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * A small service in git, and ten days of its history. Each query runs alone for 36 s on a
 * warehouse of one credit an hour, and so costs 0.01 credits.
 */
abstract class Shop {
  static final String OWNERS = "src/main/java/shop/Owners.java";
  static final String SQL = "src/main/java/shop/Sql.java";
  static final String PETS = "src/main/java/shop/Pets.java";
  static final String NIGHTLY = "sql/nightly.sql";
  private static final Instant START = Instant.parse("2026-12-01T00:00:00Z");

  @TempDir Path folder;
  Repository code;
  String deployed;
  private final List<String[]> queries = new ArrayList<>();

  @BeforeEach
  final void deploy() throws IOException {
    code = Repository.in(folder.resolve("shop"));
    code.write(
        OWNERS,
        """
        package shop;

        class Owners {
          void list() {
            find("a");
            pets.byOwner(1);
          }

          void find(String name) {
            db.query(Sql.BY_NAME, name);
          }

          void find(long id) {
            db.query("select city from owners where id = ?", id);
          }

          void unused() {}
        }
        """);
    code.write(
        SQL,
        """
        package shop;

        class Sql {
          static final String FROM = " from owners o join pets p on p.owner = o.id";
          static final String BY_NAME = "select o.id, p.city" + FROM + " where o.name = ?";
        }
        """);
    code.write(
        PETS,
        """
        package shop;

        interface Pets {
          @Query("select kind from pets where owner = ?")
          List<Pet> byOwner(long id);
        }
        """);
    code.write(
        NIGHTLY, "-- Purge.\ndelete from visits where day < '${day}';\n\nselect 1 from never;\n");
    deployed = code.commit();
    for (int request = 0; request < 20; request++) {
      String byName =
          "select o.id, p.city from owners o join pets p on p.owner = o.id where o.name = ?";
      send("shop", "GET /owners", request, "shop.Owners.list:5 > Owners.find:10", byName);
      send(
          "shop",
          "GET /owners",
          request,
          "shop.Owners.list:6 > Pets.byOwner",
          "select kind from pets where owner = ?");
    }
    send(
        "shop",
        "GET /owners/{id}",
        20,
        "shop.Owners.find:14",
        "select city from owners where id = ?");
    send("etl", "purge", 21, "etl.Runner.run:9", "delete from visits where day < '2026-01-01'");
    send("crm", "GET /owners", 22, "crm.Sync.pull:3", "select x.city from db.public.owners as x");
  }

  final void send(String app, String step, int request, String path, String sql) {
    List<String> frames = List.of(path.split(" > ", -1));
    String[] last = frames.get(frames.size() - 1).split(":", -1);
    Map<String, Object> tag = new LinkedHashMap<>(Map.of("snowtag", 1));
    tag.putAll(Map.of("app", app, "run", app + "-1", "step", step, "step_id", "r" + request));
    tag.putAll(Map.of("commit", deployed, "path", path));
    tag.put("caller", (frames.size() > 1 ? app + "." : "") + last[0]);
    if (last.length > 1) {
      tag.put("line", Integer.valueOf(last[1]));
    }
    queries.add(new String[] {sql, Cli.JSON.valueToTree(tag).toString()});
  }

  final void sendUntagged(String sql) {
    queries.add(new String[] {sql, ""});
  }

  final void forgetCommits() {
    queries.forEach(query -> query[1] = query[1].replace(deployed, "0123456789ab"));
  }

  final Cli run(Object... arguments) throws IOException {
    Path history = folder.resolve("history.csv");
    try (CsvWriter csv = CsvWriter.builder().build(history)) {
      csv.writeRecord(
          "QUERY_ID,QUERY_TEXT,QUERY_TAG,SESSION_ID,WAREHOUSE_NAME,WAREHOUSE_SIZE,CLUSTER_NUMBER,EXECUTION_STATUS,START_TIME,END_TIME,TOTAL_ELAPSED_TIME,EXECUTION_TIME"
              .split(",", -1));
      for (int i = 0; i < queries.size(); i++) {
        // The last ends ten days after the first began.
        Instant start = START.plusSeconds(i == queries.size() - 1 ? 864_000 - 36 : i * 3600L);
        String[] query = queries.get(i);
        csv.writeRecord(
            "q" + i,
            query[0],
            query[1],
            "1",
            "W",
            "X-Small",
            "1",
            "SUCCESS",
            start.toString(),
            start.plusSeconds(36).toString(),
            "36000",
            "36000");
      }
    }
    return Cli.run(
        Stream.concat(Stream.of(arguments), Stream.of("--source", code.root(), "--from", history))
            .toArray());
  }
}
