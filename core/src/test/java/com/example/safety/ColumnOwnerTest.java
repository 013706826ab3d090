package com.example.safety;

import static com.example.support.Snowflake.rows;
import static dev.snowtag.core.Functions.abs;
import static dev.snowtag.core.Functions.col;
import static dev.snowtag.core.Functions.lit;
import static dev.snowtag.core.Functions.split;
import static dev.snowtag.core.Functions.sqlExpr;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.core.Column;
import dev.snowtag.core.DataFrame;
import dev.snowtag.core.Functions;
import dev.snowtag.core.Row;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A column belongs to the DataFrame that it came from. */
class ColumnOwnerTest extends WithStock {
  private static final String[] SKU = {"sku"};

  @Test
  void aColumnOfNoInputIsRefusedInEveryChangeAndJoin() {
    DataFrame cached = sold.cacheResult();
    Map<DataFrame, DataFrame> sourceByOwner =
        Map.of(session.table("sold"), sold, sold.limit(5), sold, sold, cached);
    Map<String, Column> zero = Map.of("qty", lit(0));
    sourceByOwner.forEach(
        (owner, source) -> {
          Column on = stock.col("sku").equal_to(owner.col("sku"));
          for (Runnable program :
              List.<Runnable>of(
                  () -> stock.delete(on, source),
                  () -> stock.delete(on),
                  () -> stock.async().delete(on, source),
                  () -> stock.updateColumn(zero, on, source),
                  () -> stock.updateColumn(zero, on),
                  () -> stock.updateColumn(Map.of("qty", owner.col("qty"))),
                  () -> stock.update(Map.of(owner.col("qty"), lit(0))),
                  () -> stock.merge(source, on).whenMatched().delete().collect(),
                  () -> stock.join(source, on, "semi").collect())) {
            assertRefused(program, "no input", "ColumnOwnerTest.java:");
          }
        });
  }

  @Test
  void aComparisonOfAColumnWithItselfIsRefused() {
    Column sku = stock.col("sku");
    for (Column on :
        List.of(
            sku.equal_to(col("sku")),
            col("sku").equal_to(col("sku")),
            sku.equal_null(col("sku")),
            abs(sku).geq(col("sku")),
            sku.in(col("sku")),
            sku.between(col("sku"), lit(9)),
            sku.equal_to(sku).and(sold.col("qty").gt(lit(0))))) {
      assertRefused(() -> stock.delete(on, sold), "compared with itself", "ColumnOwnerTest.java:");
      assertRefused(
          () -> stock.merge(sold, on).whenMatched().delete().collect(), "compared with itself");
      assertRefused(() -> stock.join(sold, on, "anti").collect(), "compared with itself");
    }
  }

  @Test
  void aSubqueryCannotPassForACorrelatedOne() {
    DataFrame matches = sold.filter(sold.col("sku").equal_to(stock.col("sku"))).select("sku");

    assertRefused(() -> stock.delete(col("sku").in(matches)), "compared with itself");
  }

  @Test
  void whatIsUnambiguousStillRuns() {
    assertThat(rows(sold.cacheResult().select(sold.col("qty")).sort(col("qty"))))
        .containsExactly("1", "5");
    assertThat(stock.delete(col("sku").not_equal(abs(stock.col("sku")))).getRowsDeleted()).isZero();
    assertThat(stock.delete(col("sku").equal_to(sold.col("sku")), sold).getRowsDeleted()).isOne();
  }

  @Test
  void eachSideOfAnOuterJoinByNamesKeepsItsOwnKey() {
    DataFrame left = stock.join(sold, SKU, "left");
    DataFrame full = stock.join(sold, SKU, "full");

    assertThat(sorted(left.filter(sold.col("sku").is_null())))
        .containsExactly("1,10,null", "3,30,null", "4,40,null");
    assertThat(sorted(stock.join(sold, SKU, "right").filter(stock.col("sku").is_null())))
        .containsExactly("7,null,5");
    assertThat(
            sorted(
                full.sort(col("sku"))
                    .limit(9)
                    .select(col("sku"), stock.col("sku"), sold.col("sku"))))
        .containsExactly("1,1,null", "2,2,2", "3,3,null", "4,4,null", "7,null,7");
    assertThat(rows(left.agg(Functions.count(sold.col("sku"))))).containsExactly("1");
    assertThat(left.select(sold.col("sku")).schema().names()).containsExactly("SKU");
    assertRefused(
        () -> left.filter(session.table("sold").col("sku").is_null()).collect(), "no input");
    assertRefused(
        () -> stock.join(sold, SKU, "anti").select(sold.col("sku")).collect(), "Unknown column");
  }

  @Test
  void aSidesKeyNeverShowsUnasked() {
    DataFrame keys = sold.select("sku");
    DataFrame unsold = stock.join(keys, SKU, "left").filter(keys.col("sku").is_null());

    for (DataFrame frame :
        List.of(
            unsold,
            unsold.distinct(),
            unsold.union(unsold),
            unsold.toDF("a", "b"),
            unsold.select(unsold.col("*")),
            unsold.select(sqlExpr("*")),
            unsold.cacheResult(),
            unsold.drop("nothing"))) {
      assertThat(sorted(frame)).containsExactly("1,10", "3,30", "4,40");
    }
    assertThat(unsold.drop(keys.col("sku")).schema().names()).containsExactly("QTY");
    assertThat(stock.delete(col("sku").in(unsold.drop("qty"))).getRowsDeleted()).isEqualTo(3);
  }

  @Test
  void valueMeansFlattensColumnEverywhere() {
    DataFrame source = session.sql("select 'x,y' as value");
    DataFrame flat = source.flatten(split(source.col("value"), lit(","))).limit(1);
    String[] names = flat.schema().names();

    assertThat(names).doesNotHaveDuplicates();
    assertThat(rows(flat.select(names[0]))).containsExactly("x,y");
    assertThat(rows(flat.select("value"))).containsExactly("\"x\"");
    assertThat(flat.collect()[0].getAs("VALUE", String.class)).isEqualTo("\"x\"");
    assertThat(flat.select(source.col("value")).schema().names()).containsExactly("VALUE");
  }

  @Test
  void aRowDoesNotPickBetweenTwoValuesOfOneName() {
    Row row = stock.join(sold, stock.col("sku").equal_to(sold.col("sku"))).collect()[0];

    assertThat(row.getAs("sku", Long.class)).isEqualTo(2);
    assertRefused(() -> row.getAs("qty", Long.class), "Two columns are called QTY");
  }
}
