package dev.snowtag.emulator.internal.files.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.files.format.FileFormat;
import dev.snowtag.emulator.internal.files.format.NamedFormats;
import dev.snowtag.emulator.internal.files.scan.Fault;
import dev.snowtag.emulator.internal.files.scan.Metadata;
import dev.snowtag.emulator.internal.files.scan.Scan;
import dev.snowtag.emulator.internal.files.scan.Scanner;
import dev.snowtag.emulator.internal.files.scan.Wanted;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.Value;
import dev.snowtag.emulator.internal.stage.StageLocation;
import dev.snowtag.emulator.internal.stage.StagedFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The rows of {@code SELECT … FROM @stage}. */
public final class StagedQuery {
  private StagedQuery() {}

  public static Relation relation(
      String location,
      Map<String, String> options,
      int highestPosition,
      NamedFormats formats,
      Execution execution) {
    for (String name : options.keySet()) {
      if (!name.equals("FILE_FORMAT") && !name.equals("PATTERN")) {
        throw SqlError.unknownParameter(name);
      }
    }
    StageLocation place = execution.stage(location);
    String name = options.get("FILE_FORMAT");
    FileFormat format =
        name == null
            ? formats.resolve(null, place.stage(), execution)
            : formats.named(name, execution);
    Wanted wanted = Wanted.forQuery(format, highestPosition);
    Scanner scanner = new Scanner(execution, format);
    List<Map<String, Value>> rows = new ArrayList<>();
    List<String> froms = new ArrayList<>();
    if (!execution.query().request().describeOnly()) {
      try {
        for (StagedFile file : place.files(options.get("PATTERN"))) {
          Scan scan = scanner.scan(file, wanted, false);
          Fault fault = scan.firstFault();
          if (fault != null) {
            throw fault.in(file, null);
          }
          rows.add(columns(scan, Metadata.of(file, Metadata.contentKey(file), execution)));
          froms.add(scan.from());
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    if (rows.isEmpty()) {
      Scan nothing = scanner.nothing(wanted);
      rows.add(columns(nothing, Metadata.ofNoFile()));
      froms.add(nothing.from());
    }
    return union(rows, froms);
  }

  private static Map<String, Value> columns(Scan scan, Map<Metadata, Value> metadata) {
    Map<String, Value> columns = new LinkedHashMap<>();
    scan.fields().forEach(field -> columns.put("$" + (columns.size() + 1), field));
    metadata.forEach((which, value) -> columns.put(which.columnName(), value));
    columns.putAll(scan.membersOf("$1"));
    return columns;
  }

  /** The columns that all files have with one type, which leaves out only members of records. */
  private static Relation union(List<Map<String, Value>> rows, List<String> froms) {
    List<Column> columns = new ArrayList<>();
    rows.get(0)
        .forEach(
            (name, value) -> {
              if (rows.stream()
                  .allMatch(
                      row -> row.getOrDefault(name, Value.NULL).type().equals(value.type()))) {
                columns.add(new Column(name, value.type()));
              }
            });
    StringJoiner sql = new StringJoiner("\nUNION ALL ");
    for (int i = 0; i < rows.size(); i++) {
      Map<String, Value> row = rows.get(i);
      sql.add(
          columns.stream()
              .map(column -> requireNonNull(row.get(column.name())).sql())
              .collect(joining(", ", "SELECT ", " FROM " + froms.get(i))));
    }
    return new Relation(sql.toString(), columns);
  }
}
