package dev.snowtag.sqltext;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT | true  | /* the cart's items */ (select a from t where b = ?)
          SELECT | false | with a as (select '?', v[0]:b, {'a':1}) select * from a
          CALL   | false | with p as procedure () returns int as $$ ? $$ call p()
          UPDATE | true  | Update t set a = :1
          BEGIN  | false | begin transaction
          BEGIN  | false | start transaction
          BLOCK  | false | begin select 1; end
          BLOCK  | false | declare n int; begin return :n; end
          PUT    | false | put file:///a?b @s
          ``     | false | -- nothing?
          """)
  void verbsAndBinds(String verb, boolean hasBinds, String sql) {
    assertThat(Statements.verb(sql)).isEqualTo(verb);
    assertThat(Statements.hasBinds(sql)).isEqualTo(hasBinds);
  }

  @Test
  void aScriptIsSplitAtTheSemicolonsThatEndAStatement() {
    List<String> statements =
        List.of(
            "begin",
            "select ';', begin from t -- ;\n",
            "put file:///a/*.csv @s//b",
            "create table t (begin date, x int)",
            "create procedure p() as declare n int; begin if (n) then n := case when a then 1 end;"
                + " end if; case when n then return 1; end case; end",
            "execute immediate $$ begin select 1; end $$",
            "select 'open;");

    assertThat(Statements.split("-- head\n" + String.join(";;\n", statements)))
        .extracting(Statements.Span::text)
        .isEqualTo(statements);
  }

  @Test
  void quotedTextAndNamesReadBack() {
    String text = "it's \"a\\b\"\n\0" + "1";

    assertThat(new SqlTokens(SqlStrings.quote(text)).unquoted()).isEqualTo(text);
    assertThat(new SqlTokens(SqlStrings.quoteName(text)).unquoted()).isEqualTo(text);
  }
}
