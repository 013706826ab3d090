package dev.snowtag.sqltext;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlMaskTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          select * from t1 where a = 'it''s' and b=-12.5e-3     | select * from t1 where a = ? and b=-?
          select .5, 0x1F, x'AB', $$a'b$$, 'a\\'b', $1, t.$2    | select ?, ?, x?, ?, ?, $1, t.$2
          /* who */ select/* why */"a'1" from t -- it's 5       | select "a'1" from t
          select v:a[0].b::number(10,2), ? from db..t           | select v:a[?].b::number(?,?), ? from db..t
          put file:///tmp/a/*.csv @in/2027/x parallel=4         | put ? @in/? parallel=?
          select $1 from @~/a.csv (file_format => 'f')          | select $1 from @~/? (file_format => ?)
          copy into t from @in/* note */ on_error=continue      | copy into t from @in on_error=continue
          copy into t from s3://bucket/key;                     | copy into t from ?;
          alter user u set password = "pass word", x = y        | alter user u set password = ?, x = y
          create secret s secret_string=abc                     | create secret s secret_string=?
          select 1 from a join b on a.token = b.token           | select ? from a join b on a.token = b.token
          update t set n = 1, name = 'O'Brien', at = 'D'Arcy'   | update t set n = ?, name = ? …
          select 'the dogs' bone' from t                        | select ? …
          select 'the dogs' and the cats' bones'                | select ? …
          select a from t where b = $$open                      | select a from t where b = ? …
          """)
  void valuesGoAndTheRestStays(String sql, String masked) {
    assertThat(SqlMask.of(sql).replaceAll(" #\\w{16}$", "")).isEqualTo(masked);
  }

  @Test
  void sqlThatIsCutKeepsTheDigestOfItsShapeUnlessAQuoteIsOpen() {
    assertThat(SqlMask.of("select date'2020-01-01', a"))
        .isEqualTo("select date? … #" + Shape.of("select date '2020-01-01', a").digest());
    assertThat(SqlMask.of("select 'O'Brien', a")).isEqualTo("select ? …");
  }

  @Test
  void malformedSqlIsKeptUpToItsFirstString() {
    assertThat(SqlMask.upToFirstString("select 1, 'dogs' and cats' bones'"))
        .isEqualTo("select ?, ? …");
    assertThat(SqlMask.upToFirstString("selec a,\n  1")).isEqualTo("selec a,\n  ?");
  }

  @Test
  void noSecretSurvivesInAnyMixOfHidingPlaces() {
    List<String> hiding =
        List.of(
            "'%s'",
            "$$%s$$", "/*%s*/", "--%s\n", "//%s\r\n", "file:///SECRET", "@s/SECRET", "771.77");
    List<String> noise =
        List.of("SECRET", "\"", "--", "//", "/*", " ", "''", "\\\\", "é", "@", ";");
    List<String> code = List.of("select", "t.a", "\"o'k\"", "(", ")", ",", "=", "*", "/", "-");
    Random random = new Random(17);
    for (int round = 0; round < 5_000; round++) {
      StringBuilder sql = new StringBuilder();
      for (int part = random.nextInt(12); part >= 0; part--) {
        String inside = pick(noise, random) + "SECRET" + pick(noise, random) + " SECRET";
        sql.append(pick(code, random)).append(' ');
        sql.append(pick(hiding, random).formatted(inside)).append(' ');
      }
      String masked = SqlMask.of(sql + "last");
      assertThat(masked).as(sql.toString()).doesNotContain("SECRET", "77").endsWith("last");
      assertThat(SqlMask.of(masked)).isEqualTo(masked);
    }
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
