package dev.snowtag.cli.source.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.snowtag.cli.source.journal.JvmJournal.Life;
import dev.snowtag.cli.source.local.LocalDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Shows the journals' lines to DuckDB, and has it survey them in a pass that keeps no text. */
final class Records {
  /**
   * A file as DuckDB reads it.
   *
   * @param isEarlier whether a later segment's header counts its queries
   */
  private record Input(Path path, int jvm, boolean isEarlier) {}

  private Records() {}

  /** Makes the tables {@code journals} and {@code open_requests}. Returns a query of every line. */
  static String survey(List<JvmJournal> jvms, LocalDatabase database)
      throws IOException, SQLException {
    List<Input> inputs = inputs(jvms, database.directory());
    try {
      return surveyed(inputs, database);
    } catch (SQLException oneIsDamaged) {
      List<Input> mended = new ArrayList<>();
      for (Input input : inputs) {
        mended.add(readable(input, database));
      }
      return surveyed(mended, database);
    }
  }

  private static List<Input> inputs(List<JvmJournal> jvms, Path folder) throws IOException {
    List<Input> inputs = new ArrayList<>();
    for (int index = 0; index < jvms.size(); index++) {
      JvmJournal jvm = jvms.get(index);
      long lastBegun = jvm.lastBegun();
      for (Segment segment : jvm.segments()) {
        Path path = segment.path();
        if (segment.header() == null) {
          path = Copies.salvage(path, folder);
        } else if (jvm.life() == Life.ALIVE) {
          path = Copies.snapshot(path, folder);
        }
        if (path != null) {
          inputs.add(new Input(path, index, segment.number() < lastBegun));
        }
      }
    }
    return inputs;
  }

  private static Input readable(Input input, LocalDatabase database) throws IOException {
    try {
      database.duck("SELECT count(type) FROM (" + records(List.of(input)) + ")");
      return input;
    } catch (SQLException damaged) {
      return new Input(
          Copies.salvage(input.path, database.directory()), input.jvm, input.isEarlier);
    }
  }

  private static String surveyed(List<Input> inputs, LocalDatabase database)
      throws IOException, SQLException {
    String records = records(inputs);
    database.duck(resource("survey.sql").formatted(list(inputs, Input::isEarlier), records));
    return records;
  }

  private static String records(List<Input> inputs) throws IOException {
    return resource("records.sql")
        .formatted(list(inputs, Input::jvm), list(inputs, it -> LocalDatabase.literal(it.path)));
  }

  private static String list(List<Input> inputs, Function<Input, Object> item) {
    return inputs.stream().map(item).toList().toString();
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(Records.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
