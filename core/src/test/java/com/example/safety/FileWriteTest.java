package com.example.safety;

import static com.example.support.Snowflake.requestsOf;
import static com.example.support.Snowflake.rows;
import static dev.snowtag.core.Functions.coalesce;
import static dev.snowtag.core.Functions.col;
import static dev.snowtag.core.Functions.lit;
import static dev.snowtag.core.Functions.upper;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.core.Column;
import dev.snowtag.core.CopyableDataFrame;
import dev.snowtag.core.DataFrame;
import dev.snowtag.core.DataFrameWriter;
import dev.snowtag.core.SaveMode;
import dev.snowtag.core.WriteFileResult;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A read of files gives what was written there, and nothing else. */
class FileWriteTest extends WithStock {
  private List<String> read(String path) {
    return sorted(session.read().schema(sold.schema()).csv(path));
  }

  @Test
  void textThatLooksLikeNullIsRefusedOrKept() {
    DataFrame marks =
        session.sql("select * from values (1, '\\\\N'), (2, null), (3, '') t (id, text)");
    String folder = newFolder();

    assertRefused(() -> marks.write().csv(folder), "The column TEXT", "NULL_IF");
    marks.write().option("null_if", List.of()).csv(folder);

    assertThat(
            sorted(session.read().schema(marks.schema()).option("null_if", List.of()).csv(folder)))
        .containsExactly("1,\\N", "2,null", "3,");
  }

  @Test
  void aPathThatNamesAFolderOrAFileMeansThatOneAlone(@TempDir Path local) {
    String root = newFolder();
    stage(root, "day1/a.csv", "1,1\n");
    stage(root, "day10/a.csv", "10,1\n");
    stage(root, "b.json", "{\"sku\": 1}");
    stage(root, "b.json.bak", "{\"sku\": 2}");
    stage(root, "c.csv", "sku;qty\n1;2\n");
    stage(root, "c.csv.bak", "a,b,c\n1,2,3\n");
    sold.write().csv(root + "out1");
    stock.write().csv(root + "out10");

    assertThat(read(root + "day1")).containsExactly("1,1");
    assertThat(read(root + "day")).containsExactly("1,1", "10,1");
    assertThat(read(root + "out1")).containsExactly("2,1", "7,5");
    assertThat(session.read().json(root + "b.json").count()).isOne();
    assertThat(rows(session.read().option("parse_header", true).csv(root + "c.csv")))
        .containsExactly("1,2");
    assertThat(
            session.read().schema(sold.schema()).csv(root + "day1").copyInto("sold").rowsLoaded())
        .isOne();
    assertThat(session.file().get(root + "day1", local.toString())).hasSize(1);
    assertThat(session.file().get(root + "c.csv", local.toString())).hasSize(1);
  }

  @Test
  void anOverwriteRefusesFirstWhereAFileIsSureToStay() {
    String folder = stage("other_job.csv", "9,9\n");

    for (String path : List.of(folder, folder.replaceFirst("/$", ""))) {
      assertRefused(
          () -> sold.write().mode(SaveMode.Overwrite).csv(path),
          "Nothing was written",
          "other_job.csv",
          "REMOVE_OLD_FILES");
    }
    assertThat(read(folder)).containsExactly("9,9");
  }

  @Test
  void anOverwriteNamesTheFilesThatItLeftOrRemovesThemOnRequest() {
    String folder = newFolder();
    session
        .range(5000)
        .withColumn("qty", lit(1))
        .write()
        .option("max_file_size", 15_000)
        .csv(folder);

    assertRefused(
        () -> sold.write().mode(SaveMode.Overwrite).csv(folder), "have stayed", "data_0_0_1");
    assertRefused(
        () -> sold.limit(0).write().mode(SaveMode.Overwrite).async().csv(folder).getResult(),
        "data_0_0_0");
    stage(folder, "data_0_0_0.csv", "8,8\n");
    WriteFileResult result =
        stock.write().mode(SaveMode.Overwrite).option("remove_old_files", true).csv(folder);

    assertThat(result.getRows()[0].getLong(0)).isEqualTo(4);
    assertThat(read(folder)).isEqualTo(STOCK);
  }

  @Test
  void partitionsCanBeOverwritten() {
    String folder = newFolder();
    stock.write().mode(SaveMode.Overwrite).option("partition by", "'k' || sku").csv(folder);
    DataFrameWriter again =
        sold.write().mode(SaveMode.Overwrite).option("partition by", "'k' || sku");

    assertRefused(() -> again.csv(folder), "Nothing was written", "k1/");
    again.option("remove_old_files", true).csv(folder);
    assertThat(read(folder)).containsExactly("2,1", "7,5");
  }

  @Test
  void aTransformationHasOnlyFunctionsThatCopyDocuments() {
    String folder =
        stage("a.json", "{\"inner\": {\"sKu\": 0}, \"Sku\": 8}\n{\"sku\": 9, \"QTY\": 2}");
    CopyableDataFrame files = session.read().schema(sold.schema()).json(folder);

    assertRefused(
        () -> files.copyInto("stock", new Column[] {upper(col("sku")), lit(0)}),
        "upper",
        "saveAsTable");
    assertThat(
            requestsOf(
                () ->
                    files.copyInto(
                        "sold", new Column[] {col("sku"), coalesce(col("qty"), lit(0))})))
        .noneMatch(request -> request.sql().matches("(?is).*(get_ignore_case|coalesce).*"));
    assertThat(sorted(sold)).containsExactly("2,1", "7,5", "8,0", "9,2");
  }
}
