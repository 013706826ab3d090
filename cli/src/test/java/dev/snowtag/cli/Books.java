package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.snowtag.emulator.History.View;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Made-up views of an account, which are both put into the emulator and exported to a folder. */
final class Books {
  static final int HOUR = 3600;

  private final Path folder;
  private final Map<View, List<Map<String, Object>>> views = new EnumMap<>(View.class);
  private boolean published;

  Books(Path folder, Past... queries) {
    this.folder = folder;
    Stream.of(queries).forEach(this::add);
  }

  Books add(Past query) {
    Map<String, Object> row = new HashMap<>(Map.of("EXECUTION_STATUS", "SUCCESS", "QUERY_TAG", ""));
    row.putAll(query.columns);
    return add(View.QUERY_HISTORY, row);
  }

  Books bill(String warehouse, int hour, double credits) {
    return add(
        View.WAREHOUSE_METERING_HISTORY,
        Map.of(
            "WAREHOUSE_NAME",
            warehouse,
            "START_TIME",
            Past.at(hour * HOUR),
            "END_TIME",
            Past.at((hour + 1) * HOUR),
            "CREDITS_USED_COMPUTE",
            credits));
  }

  Books attribute(Past query, double credits) {
    Map<String, Object> row = identity(query);
    row.put("START_TIME", query.columns.get("START_TIME"));
    row.put("END_TIME", query.columns.get("END_TIME"));
    row.put("CREDITS_ATTRIBUTED_COMPUTE", credits);
    return add(View.QUERY_ATTRIBUTION_HISTORY, row);
  }

  Books meter(Past query, int hour, double credits) {
    Map<String, Object> row = identity(query);
    row.put("QUERY_START_TIME", query.columns.get("START_TIME"));
    row.put("QUERY_END_TIME", query.columns.get("END_TIME"));
    row.put("QUERY_METERING_HOUR", Past.at(hour * HOUR));
    row.put("CREDITS_USED_COMPUTE", credits);
    return add(View.QUERY_METERING_HISTORY, row);
  }

  Cli onAccount(Object... arguments) {
    publish();
    return Stream.of(arguments).anyMatch("--until"::equals)
        ? Account.askUntilNow(arguments)
        : Account.ask(arguments);
  }

  Cli onExport(Object... arguments) {
    publish();
    return Cli.run(Stream.concat(Stream.of(arguments), Stream.of("--csv", folder)).toArray());
  }

  /** The JSON answer, which the account and its export must agree on. */
  Cli ask(Object... arguments) {
    Object[] json = Stream.concat(Stream.of(arguments), Stream.of("-o", "json")).toArray();
    Cli account = onAccount(json);
    Cli export = onExport(json);
    assertThat(export.exitCode()).as(export.err() + account.err()).isEqualTo(account.exitCode());
    assertThat(comparable(export)).isEqualTo(comparable(account));
    return account;
  }

  /** The emulator has zeros for the figures that a made-up query lacks, and its export nulls. */
  private static String comparable(Cli answer) {
    return answer.out().replaceAll(": null", ": 0").replaceAll("\"execution_ms\": \\d+", "");
  }

  private static Map<String, Object> identity(Past query) {
    Map<String, Object> row = new HashMap<>();
    for (String column : List.of("QUERY_ID", "QUERY_TAG", "WAREHOUSE_NAME")) {
      row.put(column, query.columns.get(column));
    }
    return row;
  }

  Books add(View view, Map<String, Object> row) {
    views.computeIfAbsent(view, unused -> new ArrayList<>()).add(row);
    return this;
  }

  private void publish() {
    if (!published) {
      Account.has();
      views.forEach(Account.EMULATOR.history()::add);
      views.forEach(this::export);
      published = true;
    }
  }

  private void export(View view, List<Map<String, Object>> rows) {
    List<String> columns = rows.stream().flatMap(row -> row.keySet().stream()).distinct().toList();
    try (CsvWriter csv = CsvWriter.builder().build(folder.resolve(view + ".csv"))) {
      csv.writeRecord(columns);
      for (Map<String, Object> row : rows) {
        csv.writeRecord(columns.stream().map(name -> Objects.toString(row.get(name), "")).toList());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
