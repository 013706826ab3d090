package dev.snowtag.emulator.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.emulator.internal.script.Script;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class TranslatorPropertiesTest {
  @Property(seed = "1", tries = 150)
  void arithmeticIsExactToSnowflakesScale(
      @ForAll("numbers") BigDecimal a, @ForAll("numbers") BigDecimal b) {
    Assume.that(b.signum() != 0);
    int productScale = Math.min(a.scale() + b.scale(), 12);
    int quotientScale = Math.min(a.scale() + 6, 12);
    List<BigDecimal> expected =
        List.of(
            a.subtract(b),
            a.multiply(b).setScale(productScale, RoundingMode.HALF_UP),
            a.divide(b, quotientScale, RoundingMode.HALF_UP),
            a.remainder(b).setScale(Math.max(a.scale(), b.scale()), RoundingMode.UNNECESSARY));

    String row =
        Engine.SHARED.run(
            "SELECT a - b, a * b, a / b, a % b FROM (SELECT "
                + typed(a)
                + " a, "
                + typed(b)
                + " b)");

    assertThat(row.split(", ", -1))
        .containsExactlyElementsOf(expected.stream().map(BigDecimal::toPlainString).toList());
  }

  @Property(seed = "2", tries = 100)
  void textStaysTextAsValueKeyAndName(@ForAll("awkwardText") String text) {
    String literal = literal(text);
    String name = ObjectName.quoteIfNeeded(text);
    String query =
        "SELECT GET(OBJECT_CONSTRUCT(%1$s, %1$s), %1$s)::VARCHAR AS %2$s".formatted(literal, name);

    Engine.SHARED.run("CREATE OR REPLACE TABLE awkward AS " + query);

    assertThat(Engine.SHARED.run("SELECT " + name + " FROM awkward")).isEqualTo(text);
    assertThat(Script.statementsOf(new TokenCursor(query + ";" + query)))
        .containsExactly(query + ";", query);
  }

  @Property(seed = "3", tries = 1500)
  void anyRunOfTokensIsTranslatedOrGetsASnowflakeError(@ForAll("tokens") List<String> tokens) {
    try {
      assertThat(Engine.SHARED.plan("SELECT " + String.join(" ", tokens)).columns()).isNotEmpty();
    } catch (SqlError error) {
      assertThat(error.code().number()).isPositive();
    }
  }

  @Property(seed = "4", tries = 60)
  void manyRowsOfValuesReadAsFewDo(@ForAll("valuesRows") List<String> rows) {
    String few = "SELECT * FROM VALUES " + String.join(", ", rows);
    String many = few + (", " + String.join(", ", rows)).repeat(ValuesClause.MANY_ROWS);
    String expected = Engine.SHARED.run(few);

    assertThat(Engine.SHARED.plan(many).columns()).isEqualTo(Engine.SHARED.plan(few).columns());
    assertThat(Engine.SHARED.run(many))
        .isEqualTo(expected + ("; " + expected).repeat(ValuesClause.MANY_ROWS));
  }

  @Property(seed = "5", tries = 100)
  void aNumberInJsonKeepsItsDigits(
      @ForAll("longNumbers") BigDecimal number, @ForAll("awkwardText") String text) {
    String digits = number.toPlainString();
    String typed = "'%s'::NUMBER(38, %s)".formatted(digits, number.scale());
    String query =
        """
        SELECT v[1]::NUMBER(38, %1$s), v[1] = %2$s, v[1] = PARSE_JSON('%3$s'), v[0]::TEXT = %4$s || ' %3$s '
        FROM (SELECT PARSE_JSON(TO_JSON([%4$s || ' %3$s ', %2$s])) AS v)
        """
            .formatted(number.scale(), typed, digits, literal(text));

    assertThat(Engine.SHARED.run(query)).isEqualTo(digits + ", true, true, true");
  }

  private static String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  private static String typed(BigDecimal number) {
    return "'" + number.toPlainString() + "'::NUMBER(18, " + number.scale() + ")";
  }

  @Provide
  Arbitrary<BigDecimal> numbers() {
    return Arbitraries.integers()
        .between(0, 8)
        .flatMap(
            scale ->
                Arbitraries.longs()
                    .between(-999_999_999_999L, 999_999_999_999L)
                    .map(digits -> BigDecimal.valueOf(digits, scale)));
  }

  @Provide
  Arbitrary<String> awkwardText() {
    return Arbitraries.of(
            "'", "\"", "\\", "$1", "$$", ";", "--", "/*", "*", "~", "%s", "\n", "é", "😀", "a", "0",
            ".", "?")
        .list()
        .ofMinSize(1)
        .ofMaxSize(6)
        .map(pieces -> String.join("", pieces));
  }

  @Provide
  Arbitrary<BigDecimal> longNumbers() {
    return Combinators.combine(
            Arbitraries.of("", "-"),
            Arbitraries.strings().withChars("000123456789").ofMinLength(1).ofMaxLength(38),
            Arbitraries.integers().between(0, 37))
        .as((sign, digits, scale) -> new BigDecimal(sign + digits).movePointLeft(scale));
  }

  @Provide
  Arbitrary<List<String>> valuesRows() {
    Arbitrary<String> numbers =
        Arbitraries.oneOf(
            numbers().map(BigDecimal::toPlainString),
            Arbitraries.of("NULL", "0", "7 :: int", "-" + "9".repeat(30), "1e3", "NULL :: int"));
    Arbitrary<String> texts =
        Arbitraries.oneOf(
            awkwardText().map(TranslatorPropertiesTest::literal),
            Arbitraries.of("NULL", "''", "'null'", "'a\\0b'", "' 1.50 '", "'[1]' :: string"));
    Arbitrary<String> truths = Arbitraries.of("TRUE", "FALSE", "NULL");
    Arbitrary<String> others = Arbitraries.of("NULL", "NULL", "NULL", "NULL", "1", "'2.5'");
    return Combinators.combine(numbers, texts, truths, others)
        .as("(%s, %s, %s, %s)"::formatted)
        .list()
        .ofMinSize(1)
        .ofMaxSize(4);
  }

  @Provide
  Arbitrary<List<String>> tokens() {
    return Arbitraries.of(
            "( ) , * - :: : [ ] . = 1 1e999 'a' NULL a $1 FROM dual VALUES(1) IN CASE WHEN END OVER() INT sum( iff( UNION SELECT JOIN ORDER BY LIMIT"
                .split(" ", -1))
        .list()
        .ofMaxSize(7);
  }
}
