package dev.snowtag.tagging.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsFileTest {
  @Test
  void aFileAsPeopleSaveItReadsLikeACleanOne() throws BadLimits {
    Rules rules =
        LimitsFile.parse(
            """
            \uFEFF# exports\r
            \r
              b.When.Step = "GET /exports/*" \r
            b.TIMEOUT: 2 Min\r
            a.when.method=com.acme.Reports.rebuild
            a.when.Tenant=é*
            a.block=TRUE
            all.max_concurrent=4
            all.mode=Warn""");

    assertThat(rules.all()).map(Rule::timeoutSeconds).containsExactly(120, 0, 0);
    assertThat(fitting(rules, Map.of("step", "GET /exports/{id}"))).containsExactly("b", "all");
    String path = "com.acme.Job.main:1 > Reports.rebuild:7 >> Db.query:2";
    assertThat(fitting(rules, Map.of("method", path, "Tenant", "été"))).containsExactly("a", "all");
    assertThat(fitting(rules, Map.of("method", path))).containsExactly("all");
    assertThat(fitting(rules, Map.of("method", "com.acme.Reports.rebuildAll:7", "Tenant", "é")))
        .containsExactly("all");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          r.wehn.step=x|r.block=true => rule 'r': 'wehn.step' is none of
          r.when=x|r.block=true => rule 'r': 'when' is none of
          r.when.step=|r.block=true => rule 'r': when.step has no value
          r.when.step=x => rule 'r': it has none of
          r.block=true|r.when.step=a|r.when.step=b => rule 'r': when.step is given twice
          r.timeout=3 => rule 'r': timeout must be such as 30s
          r.timeout=500ms => rule 'r': timeout must be such as 30s
          r.max_queries=5 # few => rule 'r': max_queries must be a whole number
          r.max_concurrent=0 => rule 'r': max_concurrent must be a whole number from 1
          r.block=tr => rule 'r': block must be false or true
          r.block=true|r.per=run => rule 'r': per needs max_queries
          r.block=true|r => a line that starts with 'r'
          """)
  void aMistakeIsNamedWithItsRule(String lines, String problem) {
    assertThatThrownBy(() -> LimitsFile.parse(lines.replace('|', '\n')))
        .hasMessageContaining(problem);
  }

  @Property(seed = "5")
  void aStarIsAnyText(
      @ForAll @Chars({'a', 'b', '*'}) @StringLength(max = 6) String pattern,
      @ForAll @Chars({'a', 'b'}) @StringLength(max = 6) String text) {
    assertThat(new Glob(pattern).fits(text)).isEqualTo(text.matches(pattern.replace("*", ".*")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          true => update t set a = 1 => false
          false => select 1 => false
          false => select 1|call p() => true
          true => begin transaction|delete from t => true
          true => begin; delete from t; commit => false
          true => begin|delete from t|rollback work|delete from t => false
          true => begin delete from t; end => false
          false => delete from t|alter session /* JDBC */ set autocommit=true => false
          """)
  void aTransactionHasWrittenUntilItEnds(boolean isAutoCommit, String requests, boolean wrote) {
    Transaction transaction = new Transaction();
    for (String sql : requests.split("\\|", -1)) {
      transaction.follow(sql, isAutoCommit, true);
    }
    assertThat(transaction.hasWritten()).isEqualTo(wrote);
  }

  @Test
  void nothingRidesOnACommit() {
    assertThat(Rules.isNeverLimited("/* x */ COMMIT WORK;")).isTrue();
    assertThat(Rules.isNeverLimited("commit; select 1")).isFalse();
  }

  private static List<String> fitting(Rules rules, Map<String, String> tag) {
    return rules.fitting(tag::get).stream().map(Rule::name).toList();
  }
}
