package com.example.safety;

import static com.example.support.Snowflake.rows;
import static dev.snowtag.core.Functions.col;
import static dev.snowtag.core.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.core.DataFrame;
import dev.snowtag.core.DataFrameReader;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.util.List;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;

/** No column lands in another's place, or is dropped, because of its position or its spelling. */
class ColumnMatchTest extends WithStock {
  private static final StructType SKU_AND_QTY =
      StructType.create(
          new StructField("sku", DataTypes.LongType), new StructField("qty", DataTypes.LongType));

  private DataFrameReader withHeader() {
    return session.read().option("parse_header", true);
  }

  private DataFrameReader inferring() {
    return session.read().option("infer_schema", true);
  }

  @Test
  void aSetOperationRefusesNamesInAnotherOrder() {
    DataFrame moved = stock.withColumn("sku", col("sku").plus(lit(4)));
    List<BinaryOperator<DataFrame>> operations =
        List.of(DataFrame::union, DataFrame::unionAll, DataFrame::except, DataFrame::intersect);

    for (BinaryOperator<DataFrame> operation : operations) {
      for (DataFrame right : List.of(moved, session.sql("select qty, sku from sold"))) {
        assertRefused(
            () -> operation.apply(stock, right).collect(),
            "(SKU, QTY)",
            "(QTY, SKU)",
            "unionByName");
      }
    }
    assertThat(rows(stock.unionAllByName(moved))).hasSize(8).contains("1,10", "5,10");
    assertThat(rows(stock.unionAll(moved.toDF("sku", "qty")))).contains("1,10", "10,5");
  }

  @Test
  void constantsHaveNoPlaceOfTheirOwn() {
    DataFrame sql =
        session
            .sql("select 1, 2, null")
            .unionAll(session.sql("select 2, null, 1"))
            .unionAll(session.sql("select 3, 3, 3"));
    DataFrame one = session.range(1);

    assertThat(sorted(sql)).containsExactly("1,2,null", "2,null,1", "3,3,3");
    assertThat(sorted(one.select(lit("a"), lit("b")).union(one.select(lit("b"), lit("a")))))
        .containsExactly("a,b", "b,a");
  }

  @Test
  void twoSpellingsOfANameInOneFileAreRefused() {
    String json = stage("trade.json", "{\"e\": \"trade\", \"E\": 17}");
    String csv = stage("trade.csv", "sku,qty,QTY\n5,1,2\n");

    assertRefused(() -> inferring().json(json), "trade.json", "'e'", "'E'");
    assertRefused(() -> withHeader().csv(csv), "trade.csv", "'qty'", "'QTY'");
    assertRefused(() -> withHeader().schema(SKU_AND_QTY).csv(csv).copyInto("stock"), "'QTY'");
  }

  @Test
  void filesThatSpellANameDifferentlyShareItsColumn() {
    String folder = stage("a.csv", "sku,qty\n5,1\n");
    stage(folder, "b.csv", "SKU,Qty\n6,1.5\n");

    assertThat(sorted(withHeader().csv(folder))).containsExactly("5,1.0", "6,1.5");
  }

  @Test
  void aRenamedColumnIsRefusedByName() {
    String csv = stage("a.csv", "sku,qty\n5,50\n");
    stage(csv, "b.csv", "sku,quantity\n6,60\n");
    String json = stage("a.json", "{\"sku\": 6, \"quantity\": 60}");
    String wayOut = "IGNORE_UNKNOWN_COLUMNS";

    assertRefused(() -> withHeader().csv(csv).copyInto("stock"), "'QUANTITY'", wayOut);
    assertRefused(() -> inferring().json(json).copyInto("stock"), "'QUANTITY'", wayOut);
    assertRefused(
        () -> withHeader().schema(SKU_AND_QTY).csv(csv).copyInto("stock"), "'quantity'", "b.csv");
    assertRefused(
        () -> withHeader().schema(SKU_AND_QTY).option("pattern", ".*b.csv").csv(csv).collect(),
        "'quantity'");

    withHeader().schema(SKU_AND_QTY).option("pattern", ".*a.csv").csv(csv).copyInto("stock");
    withHeader().option(wayOut, true).csv(csv + "b.csv").copyInto("stock");
    assertThat(sorted(stock)).hasSize(6).contains("5,50", "6,null");
  }

  @Test
  void aSchemaMayPickSomeOfAFilesColumns() {
    String csv = stage("a.csv", "note,qty,sku\nnew,50,5\n");

    assertThat(
            rows(
                withHeader()
                    .schema(SKU_AND_QTY)
                    .option("error_on_column_count_mismatch", false)
                    .csv(csv)))
        .containsExactly("5,50");
  }
}
