package dev.snowtag.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** A made-up journal of one JVM, whose clock moves 10 ms with each record. */
final class JournalFile {
  final Path path;
  final int session;
  private final String run;
  private long millis;
  private int requests;

  JournalFile(Path folder, String run, double startSeconds) {
    this.run = run;
    session = run.hashCode() & Integer.MAX_VALUE;
    path = folder.resolve("snowtag-" + UUID.randomUUID() + ".jsonl");
    millis = Past.at(startSeconds).toEpochMilli();
    add(
        "journal",
        "format",
        1,
        "app",
        "shop",
        "run",
        run,
        "start_ms",
        millis,
        "alive_while",
        "locked");
  }

  /** A query that went well, unless the further fields and values say otherwise. */
  JournalFile query(String path, String sql, Object... more) {
    return request("query", path, sql, more);
  }

  JournalFile times(int count, String path, String sql) {
    for (int i = 0; i < count; i++) {
      query(path, sql);
    }
    return this;
  }

  JournalFile started(String path, String sql) {
    return request("start", path, sql, "query_id", null, "outcome", null, "end_ms", null);
  }

  JournalFile ends() {
    return add("end", "how", "return", "end_ms", millis, "dropped", 0);
  }

  JournalFile add(String type, Object... fields) {
    Map<String, Object> record = new LinkedHashMap<>(Map.of("type", type));
    record.putAll(map(fields));
    return raw(Cli.JSON.valueToTree(record) + "\n");
  }

  JournalFile raw(String text) {
    try {
      Files.writeString(path, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The tag of a query down a path such as {@code Job.main:1 > Dao.find:7}, in the package a. */
  String tag(String frames) {
    String[] caller = frames.substring(frames.lastIndexOf(' ') + 1).split(":", -1);
    return Cli.JSON
        .valueToTree(
            map(
                "snowtag",
                1,
                "app",
                "shop",
                "run",
                run,
                "caller",
                "a." + caller[0],
                "line",
                Integer.valueOf(caller[1]),
                "path",
                "a." + frames))
        .toString();
  }

  private JournalFile request(String type, String frames, String sql, Object... more) {
    requests++;
    millis += 10;
    Map<String, Object> record =
        map(
            "type",
            type,
            "n",
            requests,
            "query_id",
            run + "-" + requests,
            "outcome",
            "ok",
            "start_ms",
            millis,
            "end_ms",
            millis + 5,
            "session",
            Integer.toString(session),
            "user",
            "svc",
            "tag",
            tag(frames),
            "sql",
            sql,
            "hash",
            "h" + requests);
    record.putAll(map(more));
    return raw(Cli.JSON.valueToTree(record) + "\n");
  }

  private static Map<String, Object> map(Object... keysAndValues) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return map;
  }
}
