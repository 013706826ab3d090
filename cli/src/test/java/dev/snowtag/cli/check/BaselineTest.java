package dev.snowtag.cli.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.snowtag.sqltext.Shape;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselineTest {
  /** As people have committed it: every release must read this. */
  private static final String FORMAT_2 =
      """
      # snowtag baseline 2
      # Ours.

      a.Carts.load
        # One for each cart.
          50  SELECT * FROM items WHERE cart = ?  -- saw 3
           2  SELECT id FROM carts  -- saw 2

      a.Setup.prepare
         any  CREATE SCHEMA test_...
           1  failing SELECT ? FROM lock  -- saw 1

      [GET /carts/{id}]
      a.Carts.show
         any  SELECT ... FROM carts
      """;

  @Test
  void theFileIsWrittenAsItWasRead() throws IOException {
    assertThat(text(parse(FORMAT_2))).isEqualTo(FORMAT_2);
    assertThat(text(parse("\uFEFF" + FORMAT_2.replace("\n", " \r\n").replace("    ", "\t"))))
        .isEqualTo(FORMAT_2);
  }

  @Test
  void onlyNewSqlMoreQueriesAndNewFailuresCount() {
    List<Times> run =
        List.of(
            sent("SELECT * FROM items WHERE cart = ?", 40, "a.Job.main:1", "a.Carts.load:99"),
            sent("SELECT id FROM carts", 3, "a.Carts.load:7", "a.Db.query:3"),
            sent("CREATE SCHEMA test_8f3a", 9, "a.Setup.prepare:4"),
            sent("SELECT id FROM carts", 1, "a.Other.run:5"),
            at("a.Carts.load:7", List.of(), "SELECT id FROM carts", true, 1));
    assertThat(check(parse(FORMAT_2), run).changes(sent -> ""))
        .map(it -> it.kind() + " " + it.site() + " " + it.expected() + " " + it.actual())
        .containsExactly(
            "failed a.Carts.load:7 0 1",
            "new a.Other.run:5 0 1",
            "more a.Db.query:3 2 3",
            "gone a.Setup.prepare 1 0");
  }

  @Test
  void anUpdateKeepsWhatPeopleWidenedAndTightensTheRest() throws IOException {
    List<Times> run =
        List.of(
            sent("SELECT * FROM items WHERE cart = ?", 50, "a.Carts.load:9"),
            sent("SELECT id FROM carts", 1, "a.Carts.load:7"));
    assertThat(text(check(parse(FORMAT_2), run).updated()))
        .isEqualTo(
            FORMAT_2
                .replace("2  SELECT id FROM carts  -- saw 2", "1  SELECT id FROM carts  -- saw 1")
                .replace("     1  failing SELECT ? FROM lock  -- saw 1\n", ""));
  }

  @Test
  void longSqlIsCutButStillToldApart() throws IOException {
    String start = "SELECT " + "a, ".repeat(500);
    Baseline baseline = check(Baseline.EMPTY, List.of(sent(start + "b", 1, "a.B.c:1"))).updated();
    assertThat(text(baseline).lines()).allMatch(line -> line.length() < 530);
    assertThat(check(baseline, List.of(sent(start + "c", 1, "a.B.c:1"))).changes(sent -> ""))
        .map(Change::kind)
        .containsExactly(Change.Kind.NEW, Change.Kind.GONE);
  }

  @Test
  void anyPartOfARunPassesInAnyOrderWithMovedLines() throws IOException {
    Random random = new Random(17);
    for (int round = 0; round < 300; round++) {
      List<Times> whole = new ArrayList<>();
      List<Times> part = new ArrayList<>();
      for (int i = random.nextInt(30); i >= 0; i--) {
        String shape = "SELECT \"# a\n" + random.nextInt(4) + "\"";
        String method = "a.Test.a name " + random.nextInt(5);
        int count = 1 + random.nextInt(9);
        // With few queries, the helper is not known for one, and becomes the site.
        whole.add(at(method + ":1", List.of(method + ":1", "a.Db.run:2"), shape, false, count));
        if (random.nextBoolean()) {
          part.add(sent(shape, 1 + random.nextInt(count), method + ":8", "a.Db.run:9"));
        }
      }
      String file = text(check(Baseline.EMPTY, whole).updated());
      Collections.shuffle(whole, random);
      assertThat(text(check(parse(file), whole).updated())).isEqualTo(file);
      assertThat(check(parse(file), whole).changes(sent -> "")).isEmpty();
      assertThat(check(parse(file), part).changes(sent -> "")).allMatch(it -> it.kind().passes());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<project>                                         | is no baseline",
        "# snowtag baseline 3                              | needs a newer release",
        "# snowtag baseline 1;;  3 SELECT ?                | line 3: expected a method",
        "# snowtag baseline 1;a.B.c;  many SELECT ?        | line 3: expected a method",
        "# snowtag baseline 1;a.B.c;<<<<<<< HEAD           | line 3: a merge conflict",
        "# snowtag baseline 1;a.B.c;  1 COMMIT;  2 COMMIT  | line 4: this method has that SQL twice"
      })
  void aMistakeIsNamedWithItsLine(String lines, String message) {
    assertThatThrownBy(() -> parse(lines.replace(';', '\n'))).hasMessageContaining(message);
  }

  private record Times(Sent sent, long count) {}

  private static Times sent(String sql, long count, String... frames) {
    return at(frames[frames.length - 1], List.of(frames), sql, false, count);
  }

  private static Times at(
      String site, List<String> frames, String sql, boolean failed, long count) {
    return new Times(
        new Sent(Entry.NO_STEP, site, frames, Shape.of(sql), sql, failed, null), count);
  }

  private static BaselineCheck check(Baseline baseline, List<Times> queries) {
    SentStatements run = new SentStatements();
    queries.forEach(it -> run.add(0, 1, it.sent, Optional.of(it.sent), it.count));
    return new BaselineCheck(baseline, run);
  }

  private static Baseline parse(String text) {
    return Baseline.parse(text, Path.of("queries.txt"));
  }

  private static String text(Baseline baseline) throws IOException {
    StringWriter out = new StringWriter();
    baseline.writeTo(out);
    return out.toString();
  }
}
