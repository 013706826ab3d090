package dev.snowtag.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Journals in several files, and what log rotation and damage leave of them. */
class JournalSegmentsTest {
  private static final String ID = "snowtag-1799063408447-a8dc13e95eff9ef5";

  /** Written by the agent of release 0.2.0. */
  private static final Path RELEASED =
      Path.of("src/test/resources/journals/format-1", ID + ".jsonl");

  @TempDir private Path folder;

  @Test
  void aJournalOfFormat1OpensWhole() {
    Cli shown = Cli.run("show", "released", "--journal", RELEASED, "-o", "json");
    assertThat(shown.fields("status", "sql"))
        .hasSize(11)
        .startsWith("ok create or replace table people (name varchar)")
        .endsWith("failed put ? @nowhere/?", "ok show parameters like ?");
    assertThat(shown.err()).contains("main threw java.lang.IllegalStateException");
    assertThat(shown.err()).doesNotContain("lacks");
  }

  @Test
  void aFileOfFormat1SurvivesCopytruncate() throws IOException {
    List<String> lines = Files.readAllLines(RELEASED);
    gzip(Files.write(folder.resolve(ID + ".jsonl.1"), lines.subList(0, 5)));
    try (RandomAccessFile file = new RandomAccessFile(folder + "/" + ID + ".jsonl", "rw")) {
      file.seek(40 << 20);
      file.write((String.join("\n", lines.subList(5, lines.size())) + "\n").getBytes(UTF_8));
    }
    assertThat(runs()).containsExactly("released failed 11");
    assertThat(ask("runs").out()).contains("a file of its journal has lost its start");
  }

  @Test
  void segmentsAreOneJournalUnderAnyNameThatRotationGives() throws IOException {
    List<Path> segments = threeSegments();
    Files.copy(segments.get(0), folder.resolve("copy.jsonl"));
    gzip(segments.get(0));
    gzip(Files.move(segments.get(1), Path.of(segments.get(1) + "-20270104")));
    Files.createFile(segments.get(1));

    assertThat(runs()).containsExactly("r ok 301");
    assertThat(ask("runs").out()).doesNotContain("lacks", "empty");
  }

  @Test
  void aRunSaysThatItsOldestQueriesAreGoneUnlessThePeriodIsLater() throws IOException {
    Files.delete(threeSegments().get(0));
    assertThat(runs()).containsExactly("r unknown 201");
    assertThat(ask("runs").out()).contains("the oldest part of its journal, with 100 queries,");
    assertThat(runs("--since", Past.at(150))).containsExactly("r ok 100");
  }

  @ParameterizedTest
  @ValueSource(strings = {"missing", "empty", "cut", "garbled", "not gzip"})
  void aDamagedSegmentHidesNoOtherAndItsRunIsNotWhole(String damage) throws IOException {
    Path middle = gzip(threeSegments().get(1));
    new JournalFile(folder, "other", 0).query("Job.main:1", "select ?").ends();
    byte[] bytes = Files.readAllBytes(middle);
    switch (damage) {
      case "missing" -> Files.delete(middle);
      case "empty" -> Files.write(middle, new byte[0]);
      case "cut" -> Files.write(middle, Arrays.copyOf(bytes, bytes.length * 3 / 4));
      case "garbled" -> {
        Arrays.fill(bytes, bytes.length * 3 / 4, bytes.length, (byte) 0xFF);
        Files.write(middle, bytes);
      }
      default -> Files.writeString(middle, "level=INFO");
    }

    assertThat(runs()).contains("other ok 1").anyMatch(run -> run.matches("r unknown 2\\d\\d"));
    assertThat(ask("runs").out()).contains("Run r lacks queries");
  }

  @Test
  void aRequestThatEverySegmentRepeatsCountsOnce() throws IOException {
    Path last = threeSegments().get(2);
    List<String> lines = Files.readAllLines(last);
    Files.write(last, lines.subList(0, lines.size() - 2));
    assertThat(runs()).containsExactly("r unfinished 301");
  }

  /** A hundred queries in each, a hundred seconds apart, and one that runs through them all. */
  private List<Path> threeSegments() throws IOException {
    List<Path> segments = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      JournalFile file = new JournalFile(folder, "r", i * 100);
      Files.delete(file.path);
      long start = Past.at(i * 100).toEpochMilli();
      file.add(
          "journal",
          "format",
          2,
          "id",
          ID,
          "segment",
          i + 1,
          "earlier",
          i * 100,
          "run",
          "r",
          "start_ms",
          start,
          "alive_while",
          "locked");
      long first = Past.at(0).toEpochMilli();
      file.add(
          "start", "n", 1, "start_ms", first, "tag", file.tag("Job.main:2"), "sql", "call x()");
      for (int n = i * 100 + 2; n < i * 100 + 102; n++) {
        file.query("Job.main:1", "select ?", "n", n, "query_id", "q" + n);
      }
      if (i == 2) {
        file.query("Job.main:2", "call x()", "n", 1, "start_ms", first).ends();
      }
      segments.add(Files.move(file.path, folder.resolve(ID + "-00000" + (i + 1) + ".jsonl")));
    }
    return segments;
  }

  private static Path gzip(Path file) throws IOException {
    Path packed = Path.of(file + ".gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      Files.copy(file, out);
    }
    Files.delete(file);
    return packed;
  }

  private List<String> runs(Object... more) {
    return ask(Stream.concat(Stream.of("runs", "-o", "json"), Stream.of(more)).toArray())
        .fields("run", "status", "queries");
  }

  private Cli ask(Object... arguments) {
    return Cli.run(Stream.concat(Stream.of(arguments), Stream.of("--journal", folder)).toArray());
  }
}
