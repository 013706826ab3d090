package dev.snowtag.cli.facts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.source.Sql;
import dev.snowtag.cli.source.local.LocalDatabase;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShapeTest {
  private static List<String> shapes(List<String> texts) {
    String rows =
        IntStream.range(0, texts.size())
            .mapToObj(i -> "(" + i + ", " + Sql.literal(texts.get(i)) + ")")
            .collect(Collectors.joining(", "));
    try (LocalDatabase database = new LocalDatabase(0)) {
      return database.list(
          "SELECT " + Shape.of("column2") + " AS shape FROM VALUES " + rows + " ORDER BY column1",
          row -> String.valueOf(row.optionalText("shape")));
    }
  }

  @Test
  void whatVariesIsLeftOutAndNamesStay() {
    List<String> pairs =
        """
        SELECT "a 1", t2.$1, 'x' FROM t$3;              | SELECT "a 1", t2.$1, ? FROM t$3
        SELECT a/* it's */b // "x                        | SELECT a b
        SELECT '--', $$ ' $$, .5e-3, x'AB', true         | SELECT ?, ?, ?, x?, ?
        DELETE FROM t WHERE k in (1,-2, NULL) AND n = -3 | DELETE FROM t WHERE k in (?) AND n = ?
        SELECT 1 WHERE (a, b) IN ((1, 2), (3, 4))        | SELECT ? WHERE (a, b) IN (?)
        SELECT 1 WHERE a IN (SELECT 2)                   | SELECT ? WHERE a IN (SELECT ?)
        INSERT INTO t VALUES (?, ?)                      | INSERT INTO t VALUES (?)
        INSERT INTO t VALUES(1, NULL), (2, 'b'), (3, 'cu | INSERT INTO t VALUES (?)
        INSERT INTO t VALUES (f(1), 2), (f(3), 4)        | INSERT INTO t VALUES (f(?), ?)
        DROP TABLE SNOWPARK_TEMP_TABLE_X1                | DROP TABLE ?
        <redacted>                                       | null
        """
            .lines()
            .toList();

    assertThat(shapes(pairs.stream().map(pair -> pair.split(" +\\| ", -1)[0]).toList()))
        .isEqualTo(pairs.stream().map(pair -> pair.split(" +\\| ", -1)[1]).toList());
  }

  @Test
  void noCommentOrLiteralChangesAShape() {
    Random random = new Random(7);
    List<String> texts =
        IntStream.range(0, 300)
            .mapToObj(
                i ->
                    "-- %s\nSELECT a /* %s */ FROM t WHERE b = %s AND c IN (%s)"
                        .formatted(
                            noise(random).replace('\n', ' '),
                            noise(random).replace("*/", "* /"),
                            Sql.literal(noise(random)),
                            "1, ".repeat(random.nextInt(9)) + Sql.literal(noise(random))))
            .toList();

    assertThat(shapes(texts)).containsOnly("SELECT a FROM t WHERE b = ? AND c IN (?)");
  }

  private static String noise(Random random) {
    String alphabet = "'\"\\/*-$\n a1(),é";
    return random
        .ints(random.nextInt(12), 0, alphabet.length())
        .mapToObj(i -> alphabet.substring(i, i + 1))
        .collect(Collectors.joining());
  }
}
