package com.example.pipelines;

import static dev.snowtag.core.Functions.col;
import static dev.snowtag.core.Functions.lit;
import static dev.snowtag.core.Functions.reverse;
import static dev.snowtag.core.Functions.xmlget;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.snowtag.core.Column;
import dev.snowtag.core.CopyResult;
import dev.snowtag.core.CopyableDataFrame;
import dev.snowtag.core.DataFrame;
import dev.snowtag.core.QueryException;
import dev.snowtag.core.Row;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Date;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StagedFilesTest extends OnEmulator {
  private static final StructType PEOPLE =
      StructType.create(
          new StructField("id", DataTypes.LongType), new StructField("name", DataTypes.StringType));
  private static final Row ADA = Row.create(1, "Ada");
  private static final Row BOB = Row.create(2, "Bob");
  private static final Column[] AS_THEY_ARE = {};

  @Test
  void csvReadsWithASchemaCompressedOrNot() {
    String folder = stage("a.csv", "1,Ada\n\n");
    session
        .file()
        .uploadStream(
            folder + "b.csv", new ByteArrayInputStream("2,\"Bob\"".getBytes(UTF_8)), true);
    stage(folder, "notes.txt", "no data");

    DataFrame people = session.read().schema(PEOPLE).option("pattern", ".*\\.csv.*").csv(folder);

    assertThat(people.collect()).containsExactlyInAnyOrder(ADA, BOB);
    assertThat(people.filter(col("id").gt(lit(1))).count()).isOne();
  }

  @Test
  void csvFollowsItsFormatOptions() {
    String folder = stage("a.csv", "Report\nday;note\n01.02.2024;n/a\n");
    StructType schema =
        StructType.create().add("day", DataTypes.DateType).add("note", DataTypes.StringType);

    DataFrame report =
        session
            .read()
            .schema(schema)
            .options(Map.of("skip_header", 2, "field_delimiter", ";", "date_format", "DD.MM.YYYY"))
            .option("null_if", List.of("n/a"))
            .csv(folder);

    assertThat(report.collect()).containsExactly(Row.create(Date.valueOf("2024-02-01"), null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name\n1,Ada\n2,Bob\n",
        "\ufeffID;Name\r\n1;Ada\r\n\r\n2;Bob\r\n\r\n",
        "\"id\"\t\"name\"\n1\t\"Ada\"\n2\t\"Bob\""
      })
  void csvAsPeopleSaveItReadsAlike(String content) {
    String folder = stage("people.csv", content);

    DataFrame people = session.read().option("parse_header", true).csv(folder);

    assertThat(people.schema()).isEqualTo(PEOPLE);
    assertThat(people.collect()).containsExactlyInAnyOrder(ADA, BOB);
  }

  @Test
  void csvThatCouldBeMisreadIsRefused() {
    String titled = stage("titled.csv", "People\nid,name\n1,Ada\n");
    String semicolons = stage("semicolons.csv", "1;Ada\n");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> session.read().csv(titled))
        .withMessageContaining("PARSE_HEADER");
    assertThatThrownBy(() -> session.read().option("parse_header", true).csv(titled).collect())
        .isInstanceOf(QueryException.class)
        .hasMessageContaining("titled.csv");
    assertThatThrownBy(() -> session.read().schema(PEOPLE).csv(semicolons).collect())
        .hasMessageContainingAll("semicolons.csv", "line 1");
  }

  @Test
  void jsonIsOneVariantOrAColumnForEachField() {
    String folder =
        stage("a.json", "[{\"id\": 1, \"Name\": \"Ada\"}, {\"id\": 2, \"Name\": \"Bob\"}]");
    Map<String, Object> array = Map.of("strip_outer_array", true);

    DataFrame raw = session.read().options(array).json(folder);
    DataFrame inferred = session.read().options(array).option("infer_schema", true).json(folder);

    assertThat(raw.select(col("$1").subField("id").cast(DataTypes.LongType)).collect())
        .containsExactlyInAnyOrder(Row.create(1), Row.create(2));
    assertThat(session.read().options(array).schema(PEOPLE).json(folder).collect())
        .containsExactlyInAnyOrder(ADA, BOB);
    assertThat(inferred.select("id", "name").collect()).containsExactlyInAnyOrder(ADA, BOB);
    assertThat(
            session
                .read()
                .options(array)
                .option("match_by_column_name", "case_insensitive")
                .json(folder)
                .filter(col("$1").is_not_null())
                .count())
        .isEqualTo(2);
  }

  @Test
  void avroLoadsIntoANewTable() throws IOException {
    Schema schema =
        SchemaBuilder.record("Person")
            .fields()
            .requiredLong("id")
            .requiredString("name")
            .endRecord();
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (DataFileWriter<GenericRecord> writer =
        new DataFileWriter<GenericRecord>(new GenericDatumWriter<>()).create(schema, file)) {
      writer.append(new GenericRecordBuilder(schema).set("id", 1L).set("name", "Ada").build());
    }
    String folder = newFolder();
    session
        .file()
        .uploadStream(folder + "a.avro", new ByteArrayInputStream(file.toByteArray()), false);

    session.read().option("infer_schema", true).avro(folder).copyInto("from_avro");

    assertThat(session.table("from_avro").collect()).containsExactly(ADA);
  }

  @Test
  void xmlIsOneVariant() {
    String folder = stage("a.xml", "<people><person><name>Ada</name></person></people>");

    DataFrame people = session.read().option("strip_outer_element", true).xml(folder);

    assertThat(
            people
                .select(xmlget(col("$1"), lit("name")).subField("$").cast(DataTypes.StringType))
                .collect())
        .containsExactly(Row.create("Ada"));
  }

  @Test
  void aFileLoadsOnceUnlessForced() {
    CopyableDataFrame files = session.read().schema(PEOPLE).csv(stage("a.csv", "1,Ada\n2,Bob\n"));

    assertThat(files.copyInto("once").rowsLoaded()).isEqualTo(2);
    assertThat(files.copyInto("once").files()).isEmpty();
    files.async().copyInto("once", AS_THEY_ARE, Map.of("force", true)).getResult();

    assertThat(session.table("once").count()).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"two,Bob", "2,Bob,extra", "2,\"Bob"})
  void aMalformedFileIsNamedWithItsRowAndLeavesTheTableUnchanged(String badLine) {
    run("create or replace table whole as select 0 as id, 'old'::string as name");
    String folder = stage("a_good.csv", "1,Ada\n");
    stage(folder, "b_bad.csv", "1,Ada\n" + badLine);

    assertThatThrownBy(() -> session.read().schema(PEOPLE).csv(folder).copyInto("whole"))
        .isInstanceOf(QueryException.class)
        .hasMessageContainingAll("b_bad.csv", "line 2");
    assertThat(session.table("whole").collect()).containsExactly(Row.create(0, "old"));
  }

  @Test
  void malformedJsonIsNamedWithItsRow() {
    String folder = stage("bad.json", "{\"id\": 1}\n{\"id\" 2}\n");

    assertThatThrownBy(() -> session.read().json(folder).collect())
        .hasMessageContainingAll("bad.json", "line 2");
  }

  @Test
  void rejectedRowsAreReported() {
    String folder = stage("a.csv", "1,Ada\ntwo,Bob\n");

    CopyResult result =
        session.read().schema(PEOPLE).option("on_error", "continue").csv(folder).copyInto("people");

    assertThat(result.rowsRejected()).isOne();
    CopyResult.LoadedFile file = result.files().get(0);
    assertThat(file.name()).endsWith("a.csv");
    assertThat(file.status()).isEqualTo("PARTIALLY_LOADED");
    assertThat(file.firstError()).contains("two");
    assertThat(file.firstErrorLine()).isEqualTo(2);
    assertThat(session.table("people").collect()).containsExactly(ADA);
  }

  @Test
  void onlyCopyIntoPurgesFiles() {
    String folder = stage("a.csv", "1,Ada\n");
    CopyableDataFrame files = session.read().schema(PEOPLE).option("purge", true).csv(folder);

    assertThat(files.collect()).containsExactly(ADA);
    files.copyInto("purged_people");

    assertThat(session.table("purged_people").collect()).containsExactly(ADA);
    assertThat(session.sql("LIST " + folder).collect()).isEmpty();
  }

  @Test
  void transformationsNameFieldsByNumberOrByTheSchema() {
    run("create table shaped (name string, n int, note string default 'none')");
    CopyableDataFrame files = session.read().schema(PEOPLE).csv(stage("a.csv", "1,Ada\n"));

    files.copyInto(
        "shaped",
        new String[] {"n", "name"},
        new Column[] {col("id").plus(lit(1)), reverse(col("$2"))},
        Map.of());

    assertThat(session.table("shaped").collect()).containsExactly(Row.create("adA", 2, "none"));
  }

  @Test
  void readingNeverCommitsTheOpenTransaction() {
    CopyableDataFrame files = session.read().schema(PEOPLE).csv(stage("a.csv", "1,Ada\n"));
    run("create table pending (id int, name string)");
    run("begin");
    try {
      files.copyInto("pending");

      assertThatIllegalStateException()
          .isThrownBy(files::collect)
          .withMessageContaining("open transaction");
      assertThatIllegalStateException().isThrownBy(() -> files.copyInto("absent"));
    } finally {
      run("rollback");
    }
    assertThat(session.table("pending").count()).isZero();
    assertThat(files.collect()).containsExactly(ADA);
  }
}
