package com.example.safety;

import static com.example.support.Snowflake.rows;
import static dev.snowtag.core.Functions.col;
import static dev.snowtag.core.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.snowtag.core.Column;
import dev.snowtag.core.DataFrame;
import dev.snowtag.core.Functions;
import dev.snowtag.core.SaveMode;
import dev.snowtag.core.Updatable;
import dev.snowtag.core.types.StructType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A write stores what the program gave, where it said, and commits nothing. */
class TableWriteTest extends WithStock {
  record Price(int sku, BigDecimal amount) {}

  private DataFrame price(String amount) {
    return session.createDataFrame(List.of(new Price(1, new BigDecimal(amount))), Price.class);
  }

  @Test
  void nothingCommitsTheProgramsTransaction() {
    for (Runnable refused :
        List.<Runnable>of(
            () -> sold.write().mode(SaveMode.Overwrite).saveAsTable("absent"),
            () -> sold.drop("qty").write().mode(SaveMode.Overwrite).async().saveAsTable("sold"),
            () -> sold.write().mode(SaveMode.Ignore).saveAsTable("absent"),
            () -> sold.write().mode(SaveMode.ErrorIfExists).saveAsTable("absent"),
            () -> sold.createOrReplaceTempView("absent"),
            () -> sold.createOrReplaceView("absent"),
            sold::cacheResult)) {
      assertRefused(() -> rolledBack(refused), "open transaction");
    }
    assertRefused(
        () -> rolledBack(() -> sold.write().mode(SaveMode.ErrorIfExists).saveAsTable("sold")),
        "already exists");
    rolledBack(() -> stock.write().mode(SaveMode.Ignore).saveAsTable("sold"));
    rolledBack(
        () -> {
          sold.write().mode(SaveMode.Overwrite).saveAsTable("stock");
          assertThat(sorted(stock)).containsExactly("2,1", "7,5");
        });
    assertThat(sorted(stock)).isEqualTo(STOCK);
  }

  private void rolledBack(Runnable work) {
    run("begin");
    try {
      stock.delete();
      work.run();
    } finally {
      run("rollback");
    }
  }

  @Test
  void aTypeThatWasInferredRoundsNothing() {
    for (SaveMode mode : List.of(SaveMode.Append, SaveMode.Overwrite)) {
      run("drop table if exists prices");
      price("2").write().mode(mode).saveAsTable("prices");
      Updatable prices = session.table("prices");
      DataFrame quarter = price("0.25");
      Column on = prices.col("sku").equal_to(quarter.col("sku"));

      for (Runnable program :
          List.<Runnable>of(
              () -> quarter.write().saveAsTable("prices"),
              () ->
                  quarter
                      .select("amount", "sku")
                      .write()
                      .option("columnOrder", "name")
                      .saveAsTable("prices"),
              () -> prices.updateColumn(Map.of("amount", col("amount").divide(lit(8)))),
              () ->
                  prices.updateColumn(
                      Map.of("amount", Functions.uniform(lit(0.1), lit(0.2), Functions.random()))),
              () ->
                  prices
                      .merge(quarter, on)
                      .whenMatched()
                      .updateColumn(Map.of("amount", quarter.col("amount")))
                      .collect())) {
        assertRefused(program, "The column AMOUNT", "inferred");
      }
      price("3.00").write().saveAsTable("prices");
      prices.updateColumn(Map.of("amount", col("amount").multiply(lit(2.0))));
      assertThat(sorted(prices)).containsExactly("1,4", "1,6");
    }
  }

  @Test
  void aTypeThatWasInferredFromFilesRoundsNothing() {
    session
        .read()
        .option("parse_header", true)
        .csv(stage("a.csv", "n,day\n2,2024-01-02\n"))
        .copyInto("loaded");

    for (String later : List.of("0.25,2024-01-03", "3,2024-01-03 12:00:00")) {
      String folder = stage("b.csv", "n,day\n" + later + "\n");
      assertRefused(
          () -> session.read().option("parse_header", true).csv(folder).copyInto("loaded"),
          "inferred");
      assertRefused(
          () ->
              session.read().option("parse_header", true).csv(folder).write().saveAsTable("loaded"),
          "inferred");
    }
    session
        .read()
        .option("parse_header", true)
        .csv(stage("c.csv", "n,day\n3,\n"))
        .copyInto("loaded");
    assertThat(sorted(session.table("loaded"))).containsExactly("2,2024-01-02", "3,null");
  }

  @Test
  void anAppendOfAnotherKindOfValueBendsNone() {
    Map<String, String> laterByFirst =
        Map.of(
            "1.5::double",
            "9007199254740993",
            "'text'",
            "0.1::double + 0.2::double",
            "true",
            "2",
            "'2024-01-01'::timestamp_ntz",
            "'2024-01-01 00:00 +05:45'::timestamp_tz");
    laterByFirst.forEach(
        (first, later) -> {
          run("drop table if exists kinds");
          session.sql("select " + first + " as v").write().saveAsTable("kinds");
          assertRefused(
              () -> session.sql("select " + later + " as v").write().saveAsTable("kinds"),
              "inferred");
        });
    session.sql("select 1.5::double as v").write().saveAsTable("reals");
    session.sql("select 0.1 as v").write().saveAsTable("reals");
    assertThat(sorted(session.table("reals"))).containsExactly("0.1", "1.5");
  }

  @Test
  void aTypeThatWasDeclaredRoundsAsInSnowflake() {
    run("create table declared (sku int, amount number(10, 1))");
    price("0.25").write().saveAsTable("declared");

    assertThat(rows(session.table("declared"))).containsExactly("1,0.3");
  }

  @Test
  void anAppendRefusesTheSameNamesInAnotherOrder() {
    DataFrame moved = sold.withColumn("sku", lit(9));
    StructType swapped = moved.schema();

    assertRefused(
        () -> moved.write().saveAsTable("stock"),
        "QTY would go into the column SKU",
        "columnOrder");
    assertRefused(
        () -> session.read().schema(swapped).csv(stage("a.csv", "1,9\n")).copyInto("stock"),
        "QTY would go");
    moved.write().option("columnOrder", "name").saveAsTable("stock");
    moved.write().option("columnOrder", "index").saveAsTable("stock");
    sold.toDF("a", "b").write().saveAsTable("stock");
    assertThat(rows(stock)).hasSize(10).contains("9,1", "9,5", "1,9", "5,9", "7,5");
  }

  @Test
  void aWriteKeepsAColumnThatWasAddedSinceTheHandleWasUsed() {
    DataFrame doubled = sold.withColumn("qty", col("qty").multiply(lit(2)));
    doubled.collect();
    run("alter table sold add column note string default 'new'");

    doubled.write().mode(SaveMode.Overwrite).saveAsTable("sold");

    assertThat(sorted(session.table("sold"))).containsExactly("2,new,2", "7,new,10");
  }

  @Test
  void aTemporaryTableIsWrittenAndNotTheOneThatItHides() {
    run("create temporary table stock (sku int)");
    sold.write().mode(SaveMode.Overwrite).saveAsTable("stock");
    assertThat(sorted(session.table("stock"))).containsExactly("2,1", "7,5");
    run("drop table stock");
    assertThat(sorted(session.table("stock"))).isEqualTo(STOCK);

    run("create temporary table only_here (sku int)");
    assertRefused(
        () -> sold.write().mode(SaveMode.ErrorIfExists).saveAsTable("only_here"), "already exists");
    sold.write().mode(SaveMode.Ignore).saveAsTable("only_here");
    run("drop table only_here");
    assertRefused(() -> session.table("only_here").count(), "does not exist");
  }

  @Test
  void aTemporaryViewKeepsAnOverwriteFromTheTableThatItHides() {
    sold.createOrReplaceTempView("stock");
    assertRefused(
        () -> {
          try {
            sold.write().mode(SaveMode.Overwrite).saveAsTable("stock");
          } finally {
            run("drop view stock");
          }
        },
        "temporary view");
  }

  @Test
  void fillAndReplaceBendNoValue() {
    DataFrame gaps =
        session.sql(
            "select 3 as whole, null::double as real, null::number(3, 1) as exact, '007' as code, null::date as day");

    assertThat(rows(gaps.na().replace("whole", Map.of(3, 0.5)).select("whole")))
        .containsExactly("0.5");
    assertThat(rows(gaps.na().replace("code", Map.of(7, 8)).select("code"))).containsExactly("007");
    assertThat(
            rows(gaps.na().fill(Map.of("real", 0, "exact", 0.25, "day", LocalDate.of(2024, 1, 2)))))
        .containsExactly("3,0.0,0.25,007,2024-01-02");
    assertRefused(() -> gaps.na().replace("whole", Map.of(3, Double.NaN)), "cannot hold");
    assertRefused(
        () -> gaps.na().replace("day", Map.of("2024-01-02", LocalDateTime.of(2024, 1, 2, 3, 4))),
        "cannot hold");
  }

  @Test
  void anErrorShowsNoRows() {
    record Patient(String name, long card) {}
    DataFrame patients =
        session.createDataFrame(
            List.of(new Patient("Ada ) 'L'", 4111), new Patient("Bo", 4222)), Patient.class);

    assertThatThrownBy(() -> patients.select(col("card").divide(lit(0))).collect())
        .hasMessageContaining("FROM VALUES (...))")
        .message()
        .doesNotContain("Ada", "'Bo'", ", 4111", ", 4222");
  }
}
