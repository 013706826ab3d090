package dev.snowtag.sqltext;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          copy into t from @s credentials=(aws_secret_key=ab/cd+ef) purge=true | copy into t from @s credentials=(aws_secret_key=?) purge=true
          create stage s credentials=(aws_key_id=A1,aws_secret_key=b,c)        | create stage s credentials=(aws_key_id=?,aws_secret_key=?)
          create stage s credentials=(azure_sas_token=?sv=1&sig=a%2Fb)         | create stage s credentials=(azure_sas_token=?)
          alter user u set password = Winter.26 default_role = "Analyst"       | alter user u set password = ? default_role = "Analyst"
          alter user u set email = "ann@example.com"                           | alter user u set email = ?
          create api integration i api_key="abc" enabled=true                  | create api integration i api_key=? enabled=true
          copy into t from "s3://bucket/a?sig=abc"                             | copy into t from ?
          put "file:///a b/c.csv" "@s/x y"                                     | put ? ?
          copy into t from azure://a/b?sv=1;sig=abc;select 1                   | copy into t from ?;select ?
          list @"my stage"/secret/path                                         | list @"my stage"/?
          update users set password = Password1, pwd = "x y" where id = 1      | update users set password = ?, pwd = ? where id = ?
          call login(user => ann, api_key => abc-def)                          | call login(user => ann, api_key => ?)
          select a from t where url = old_url and order_key = o.key            | select a from t where url = old_url and order_key = o.key
          create view v as select a from t where url = old_url                 | create view v as select a from t where url = old_url
          update t set token = s.new_token, password = sha2(p), pwd = null     | update t set token = s.new_token, password = sha2(p), pwd = null
          execute immediate $$alter user u set password = a.b$$                | execute immediate $$ alter user u set password = ? $$
          """)
  void aValueWithoutSingleQuotesGoesAndAColumnStays(String sql, String masked) {
    assertThat(SqlMask.of(sql)).isEqualTo(masked);
  }

  @Test
  void aMessageForTheAuthorLosesOnlyTheSecrets() {
    assertThat(
            SqlMask.withoutSecrets(
                "create stage s comment = 'a' credentials = (aws_key_id='b' aws_secret_key=c/d);"
                    + " execute immediate $$ update t set n = 1, token = 'e' $$; select 'open"))
        .isEqualTo(
            "create stage s comment = 'a' credentials = (aws_key_id='***' aws_secret_key='***');"
                + " execute immediate $$ update t set n = 1, token = '***' $$; select '***");
  }

  @Test
  void aPlantedSecretIsInNoMaskShapeOrError() {
    List<String> statements =
        List.of(
            "alter user u set %s = %s",
            "create user u %s=%s must_change_password=true;",
            "copy into t from @s credentials=(x=y %s=%s) purge=true",
            "copy into @s from (select a from t where b) encryption=(%s=%s)",
            "update accounts set a = 1, %s = %s where id = 1",
            "select * from accounts a where (a.%s=%s) order by 1",
            "call connect(%s => %s)",
            "set %s = %s",
            "begin let %s := %s; end",
            "execute immediate $$ begin alter user u set %s = %s; end $$",
            "create procedure p() language python as $$ %s = %s $$",
            "copy into t from s3://b/k?%s=%s",
            "copy into t from @s/%s=%s");
    List<String> names =
        List.of("password", "AWS_SECRET_KEY", "api_key", "\"apiKey\"", "oauth_refresh_token");
    Random random = new Random(24);
    for (int round = 0; round < 20_000; round++) {
      String template = statements.get(random.nextInt(statements.size()));
      String quote =
          template.contains("/") ? "" : List.of("", "", "'", "\"").get(random.nextInt(4));
      String marks = quote.isEmpty() ? "./+=-_!@#%&*:~^<>?" : "./+=-!@#%&*:,;() ";
      StringBuilder secret = new StringBuilder("zq");
      for (int part = random.nextInt(4); part > 0; part--) {
        random
            .ints(1 + random.nextInt(2), 0, marks.length())
            .forEach(i -> secret.append(marks.charAt(i)));
        secret.append(random.nextBoolean() ? "zq" : "7zq");
      }
      String sql =
          template.formatted(names.get(random.nextInt(names.size())), quote + secret + quote);
      String error =
          "SQL compilation error: invalid identifier '"
              + secret.toString().toUpperCase(Locale.ROOT)
              + "'";

      assertThat(
              List.of(
                  SqlMask.of(sql),
                  SqlMask.upToFirstString(sql),
                  Shape.of(sql).text(),
                  ErrorMask.of(error, sql)))
          .as(sql)
          .noneMatch(text -> text.toLowerCase(Locale.ROOT).contains("zq"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Numeric value 'it's 5' is not recognized                   | Numeric value ? is not recognized
          100038 (22018): Numeric value 'ORDERS' is not recognized   | 100038 (22018): Numeric value ? is not recognized
          Can't parse 'a' as date with format 'b'                    | Can't parse ?
          Duplicate row detected. Row Values: [1, "a]b", NULL]       | Duplicate row detected. Row Values: ?
          Failed to cast variant value {"a":1} to FIXED              | Failed to cast variant value ? to FIXED
          Failed to cast variant value 4111.5 to DATE                | Failed to cast variant value ? to DATE
          String 'a long text that's cut by histo                    | String ?
          Access denied to s3://bucket/key?sig=abc                   | Access denied to ?
          SQL compilation error: Object 'DB.S.ORDERS' does not exist | SQL compilation error: Object DB.S.ORDERS does not exist
          SQL compilation error: line 1 at position 7 invalid identifier 'TOTAL' | SQL compilation error: line 1 at position 7 invalid identifier TOTAL
          SQL compilation error: invalid identifier 'HUNTER2'        | SQL compilation error: invalid identifier ?
          Statement reached its timeout of 10 second(s).             | Statement reached its timeout of 10 second(s).
          """)
  void anErrorKeepsItsWordsAndTheNamesOfItsStatement(String message, String masked) {
    assertThat(ErrorMask.of(message, "select total from orders where password = hunter2"))
        .isEqualTo(masked);
  }
}
