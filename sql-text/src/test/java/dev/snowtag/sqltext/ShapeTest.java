package dev.snowtag.sqltext;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT "a 1", t2.$1, 'x' FROM t$3;                   # SELECT "a 1", t2.$1, ? FROM t$3
          SELECT a/* it's */b // "x                            # SELECT a b
          SELECT '--', $$ ' $$, .5e-3, -1, true, null, :1      # SELECT ?, ?, ?, ?, ?, ?, ?
          select a - 1, a, a from t where b is not null        # select a - ?, a, a from t where b is not null
          DELETE FROM t WHERE k in (1,-2, NULL) AND n = -3     # DELETE FROM t WHERE k in (?) AND n = ?
          where (a, b) IN ((1, 2), (3, 4))                     # where (a, b) IN ((?, ?))
          where a in (f(1), f(2), 3, 4, f(5))                  # where a in (f(?), ?, f(?))
          where a IN (SELECT 2, 3)                             # where a IN (SELECT ?, ?)
          INSERT INTO t VALUES (f(1), 2), (f(3), 4)            # INSERT INTO t VALUES (f(?), ?)
          insert into t values (1, f(2) + 1), (1, f(2))        # insert into t values (?, f(?) + ?), (?, f(?))
          select * from (values (1), (2)) v, (values (3)) w    # select * from (values (?)) v, (values (?)) w
          INSERT INTO t VALUES(1, NULL), (2, 'b'), (3, 'cu     # INSERT INTO t VALUES(?, ?)
          select a from t where a in (1, 2, 'cu                # select a from t where a in (?)
          select [1, 2], array_construct('a', 'b'), f(1, 2)    # select [?], array_construct(?), f(?, ?)
          where (a=? and b=?) or (a=? and b=?) order by a      # where (a=? and b=?) order by a
          where a=1 and b=2 or a=3 and b=4 or c=5              # where a=? and b=? or c=?
          where x and (left(a, 1)='a' or left(a, 1)='b')       # where x and (left(a, ?)=?)
          where case when a then 1 end=2 or case when a then 3 end=4 # where case when a then ? end=?
          where a in (1, 2) or a in (3)                        # where a in (?)
          from events_20261110, e_2026_11_10_0600, sales_2024  # from events_?, e_?, sales_2024
          from s_1795000000123_2, s_3fa85f64, "s-10-11-2026"   # from s_?, s_?, "s-?"
          from t1, t2, col_10_0_, facade, @in_20261110/a.csv   # from t1, t2, col_10_0_, facade, @in_?/?
          DROP TABLE SNOWPARK_TEMP_TABLE_X1                    # DROP TABLE SNOWPARK_TEMP_?
          execute immediate 'delete from t where a in (''x'', 1);' # execute immediate 'delete from t where a in (?)'
          create function f() returns int as $$1 + 2$$         # create function f() returns int as $$ ? + ? $$
          create function SNOWTAG_TEMP_X() language java as 'a' # create function SNOWTAG_TEMP_?() language java as ?
          create external function f() api_integration = i as 'https://a' # create external function f() api_integration = i as ?
          <redacted>                                           # (text hidden)
          """)
  void whatVariesIsLeftOut(String sql, String text) {
    Shape shape = Shape.of(sql);

    assertThat(shape.text()).isEqualTo(text);
    assertThat(Shape.of(text)).isEqualTo(shape);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          true  | select a,b from t where c=1               | SELECT  A , B FROM T WHERE C = 2 ;
          true  | execute immediate $$delete from t$$       | execute immediate 'DELETE FROM t;'
          true  | select a where d > date'2020-01-01' and x | select a where d > date '2021-01-01' and x
          false | select a where d > date'2020-01-01' and x | select a where d > date'2020-01-01' and y
          false | select a where b like'x%' limit 1         | select a where b like'x%'
          false | select "a" from t                         | select "A" from t
          false | select a b from t                         | select ab from t
          false | select ?, ? from t                        | select ? from t
          false | insert into t values (1, 2)               | insert into t values (1)
          false | create procedure p() as $$ begin delete from t where a; end $$ | create procedure p() as $$ begin delete from t; end $$
          false | create task t as execute immediate 'drop table a' | create task t as execute immediate 'drop table b'
          false | create function f() language python as 'x = 1'    | create function f() language python as 'x = 2'
          false | execute immediate $$ select 'a $$                 | execute immediate $$ select 'b $$
          """)
  void twoTextsHaveOneShapeOrNot(boolean same, String one, String other) {
    assertThat(Shape.of(one).equals(Shape.of(other))).isEqualTo(same);
    assertThat(Shape.of(SqlMask.of(one)).equals(Shape.of(SqlMask.of(other)))).isEqualTo(same);
  }

  @Test
  void aBodyInAnotherLanguageIsADigestWhateverItsLineEnds() {
    String function = "create function f() language javascript as $$\nreturn `key`;\n$$";

    assertThat(Shape.of(function).text())
        .matches("create function f\\(\\) language javascript as \\$\\$ #[0-9a-f]{16} \\$\\$");
    assertThat(Shape.of(function.replace("\n", "\r\n"))).isEqualTo(Shape.of(function));
  }

  @Test
  void theDigestsThatBaselinesHoldStayTheSame() {
    assertThat(Shape.of("select a from t where b in (1, 2)").digest())
        .isEqualTo("bd8f50e0a07fbe1e");
    assertThat(Shape.of("create function f() language java as 'x'").digest())
        .isEqualTo("1a64619664ec1d3c");
  }

  @Test
  void theLongestListIsCounted() {
    for (String[] form : new String[][] {{"?", ","}, {"(?,?)", ","}, {"(a=? and b=?)", " or "}}) {
      String list = String.join(form[1], Collections.nCopies(25, form[0]));
      assertThat(Shape.of("select a where a in (" + list + ")").longestList()).isEqualTo(25);
    }
    assertThat(Shape.of("select ?, ? where a = ?").longestList()).isEqualTo(1);
  }

  @Test
  void noGeneratedNameChangesAShape() {
    Random random = new Random(3);
    for (int round = 0; round < 5_000; round++) {
      String id = new UUID(random.nextLong(), random.nextLong()).toString();
      String sql =
          "insert into a_%s select * from \"b-%s\", c_%s, d_%s_tmp, e_%d"
              .formatted(
                  id.replace("-", ""),
                  id,
                  id.replace('-', '_'),
                  id.substring(0, 8),
                  1_700_000_000L + random.nextInt(100_000_000));
      assertThat(Shape.of(sql).text())
          .as(sql)
          .isEqualTo("insert into a_? select * from \"b-?\", c_?, d_?_tmp, e_?");
    }
  }

  @Test
  void anyTextItsMaskAndItsCutShapeHaveOneShape() {
    List<String> pieces =
        List.of(
            ("select~ from t~ where ~ in (~(~)~,~ or ~ values ~[~]~'a'~1~-2~?~null~a~\"b c\"~=~;"
                    + "~ date'x'~t_20261110~ execute immediate ~$$ select 'a', 1 $$~ case ~ end "
                    + "~ create function f() ~ language java ~ as ~ -- it's\n~ @s/a ~ password = ~ 'open")
                .split("~", -1));
    Random random = new Random(11);
    for (int round = 0; round < 20_000; round++) {
      StringBuilder sql = new StringBuilder();
      random
          .ints(random.nextInt(16), 0, pieces.size())
          .forEach(i -> sql.append(pieces.get(i) + " "));
      Shape shape = Shape.of(sql.toString());

      if (!new MaskedSql(sql.toString()).isQuoteOpen()) {
        assertThat(Shape.of(SqlMask.of(sql.toString()))).as("%s", sql).isEqualTo(shape);
      }
      assertThat(Shape.of(shape.cutTo(20 + random.nextInt(60)))).as("%s", sql).isEqualTo(shape);
    }
  }

  @Test
  void deepNestingAndLongListsNeedNoStack() {
    String deep = "select " + "(".repeat(100_000) + "1" + ")".repeat(100_000);
    String rows = "insert into t values " + "(1, 'a'), ".repeat(100_000) + "(2, 'b')";

    assertThat(Shape.of(deep).text()).hasSize(deep.length());
    assertThat(Shape.of(rows).text()).isEqualTo("insert into t values (?, ?)");
  }
}
