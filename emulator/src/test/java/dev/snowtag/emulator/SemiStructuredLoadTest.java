package dev.snowtag.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SemiStructuredLoadTest {
  @AutoClose private final StagedFiles db = new StagedFiles();

  private List<String> documents(String format) throws SQLException {
    db.run("create or replace file format f " + format);
    return db.rows("select to_json($1) from @s (file_format => f)");
  }

  @Test
  void readsJsonValuesHoweverTheyAreLaidOut() throws SQLException {
    db.put(
        "f.json",
        "\uFEFF{\"b\":1.50,\"a\":\"}\\\"😀\"}{\"c\":\n{\"d\":null}\n},\n[\n{},\n{}, 1e3] 7 \"x\"\nnull");
    assertThat(documents("type = json"))
        .containsExactly(
            "{\"a\":\"}\\\"😀\",\"b\":1.5}",
            "{\"c\":{\"d\":null}}",
            "[{},{},1000]",
            "7",
            "\"x\"",
            "null");
    assertThat(documents("type = json strip_outer_array = true strip_null_values = true"))
        .containsSubsequence("{\"c\":{}}", "{}", "{}", "1000", "7");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"a\":2",
        "{\"a\":\"2}",
        "{\"a\":2,",
        "{\"a\":2,\"a\":2}",
        "not json",
        "\"\\ud800\"",
        "{a:2}"
      })
  void aBrokenJsonLineCostsOnlyItself(String line) throws SQLException {
    db.put("f.json", "{\"a\":1}\n" + line + "\n{\"a\":3}\n");
    db.run("create table t (v variant)");
    String copy = "copy into t from @s file_format = (type = json)";
    db.assertFails(copy, "Error parsing JSON", "File 'f.json', line 2", "Row 2");
    assertThat(db.one(copy + " on_error = continue")).contains("PARTIALLY_LOADED|3|2|");
    assertThat(db.rows("select v:a::int from t")).containsExactly("1", "3");
  }

  @Test
  void anOuterArrayMustBeClosed() throws SQLException {
    db.put("f.json", "[1, 2");
    assertThatThrownBy(() -> documents("type = json strip_outer_array = true"))
        .hasMessageContaining("never closed");
  }

  @Test
  void matchesJsonMembersByName() throws SQLException {
    db.put(
        "f.json",
        "{\"n\":1234567890123456789012345678.0123456789,\"V\":\"x\",\"day\":\"2027-01-02\"}\n{\"V\":[1],\"other\":0,\"DAY\":null}");
    db.run("create table t (n number(38,10), v variant, day date)");
    String copy =
        "copy into t from @s force = true file_format = (type = json) match_by_column_name = ";
    db.run(copy + "case_insensitive", copy + "case_sensitive");
    assertThat(db.rows("select n, to_json(v), day from t"))
        .containsExactly(
            "1234567890123456789012345678.0123456789|\"x\"|2027-01-02",
            "null|[1]|null",
            "null|\"x\"|null",
            "null|[1]|null");
  }

  @Test
  void aMemberIsReadByTheFormatsDateFormat() throws SQLException {
    db.put("f.json", "{\"order\":{\"day\":\"01/02/2027\"}}");
    db.run(
        "create table t (day date)",
        "copy into t from (select $1:order.day from @s) file_format = (type = json date_format = 'DD/MM/YYYY')");
    assertThat(db.one("select * from t")).isEqualTo("2027-02-01");
  }

  @Test
  void readsXmlElements() throws SQLException {
    db.run("create file format xml_elements type = xml strip_outer_element = true");
    db.put(
        "f.xml",
        "<?xml version=\"1.0\"?>\n<all><p:a p:id=\"007\" n=\"1\"> x &amp; <![CDATA[<y>]]> </p:a>\n<b><c>true</c><c/></b></all>");
    assertThat(documents("type = xml strip_outer_element = true"))
        .containsExactly(
            "{\"$\":\"x & <y>\",\"@\":\"p:a\",\"@n\":1,\"@p:id\":\"007\"}",
            "{\"$\":[{\"$\":true,\"@\":\"c\"},{\"$\":\"\",\"@\":\"c\"}],\"@\":\"b\"}");
    assertThat(db.rows("select $1 from @s (file_format => 'xml_elements')"))
        .containsExactly(
            "<p:a n=\"1\" p:id=\"007\">x &amp; &lt;y&gt;</p:a>",
            "<b>\n  <c>true</c>\n  <c></c>\n</b>");
    db.assertFails(
        "select $1::varchar from @s (file_format => 'xml_elements')", "an XML element as text");
    db.put("g.xml", "<a>1</a><a>2</a>");
    assertThat(documents("type = xml disable_auto_convert = true"))
        .hasSize(3)
        .endsWith("{\"$\":\"2\",\"@\":\"a\"}");
  }

  @Test
  void xmlHasNoEntitiesOfItsOwnAndMustBeWellFormed(@TempDir Path folder) throws Exception {
    Path secret = Files.writeString(folder.resolve("secret"), "hidden");
    db.put("entity.xml", "<!DOCTYPE a [<!ENTITY e SYSTEM \"" + secret.toUri() + "\">]><a>&e;</a>");
    db.put("open.xml", "<a/>\n<a><b></a>");
    db.put("deep.xml", "<a>".repeat(5000));
    db.run("create table t (v variant)");
    String copy = "copy into t from @s/%s file_format = (type = xml)";
    db.assertFails(copy.formatted("entity"), "DOCTYPE", "entity.xml");
    db.assertFails(copy.formatted("open"), "Error parsing XML", "File 'open.xml', line 2", "Row 2");
    db.assertFails(copy.formatted("deep"), "nest more than");
  }

  private static byte[] avro(String codec) throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
                {"type": "record", "name": "r", "fields": [
                  {"name": "name", "type": ["null", "string"]},
                  {"name": "price", "type": {"type": "bytes", "logicalType": "decimal", "precision": 38, "scale": 2}},
                  {"name": "seen", "type": {"type": "long", "logicalType": "timestamp-micros"}},
                  {"name": "raw", "type": "bytes"},
                  {"name": "tags", "type": {"type": "array", "items": "int"}}]}
                """);
    GenericRecord record = new GenericData.Record(schema);
    record.put("name", "é");
    record.put("price", ByteBuffer.wrap(new BigInteger("9".repeat(38)).toByteArray()));
    record.put("seen", 1_000_001L);
    record.put("raw", ByteBuffer.wrap(new byte[] {0, -1}));
    record.put("tags", List.of(1, 2));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<GenericRecord> out =
        new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      out.setCodec(CodecFactory.fromString(codec)).create(schema, bytes).append(record);
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy", "zstandard"})
  void readsAvroWithItsLogicalTypes(String codec) throws Exception {
    byte[] whole = avro(codec);
    db.put("whole.avro", whole);
    db.put("cut.avro", Arrays.copyOf(whole, whole.length - 20));
    db.run(
        "create table t (name varchar, price number(38,2), seen timestamp_ltz, raw binary, tags array)");
    String copy =
        "copy into t from @s/%s file_format = (type = avro) match_by_column_name = case_insensitive";
    db.assertFails(copy.formatted("cut"), "Error parsing AVRO", "cut.avro");
    db.run(copy.formatted("whole"), "create file format f type = avro");
    String price = "9".repeat(36) + ".99";
    assertThat(
            db.one(
                "select name, price, date_part(epoch_microsecond, seen), raw, to_json(tags) from t"))
        .isEqualTo("é|" + price + "|1000001|00FF|[1,2]");
    assertThat(db.one("select $1:price::number(38,2) from @s/whole (file_format => f)"))
        .isEqualTo(price);
    assertThat(inferred("whole", ""))
        .containsExactly(
            "name|TEXT", "price|NUMBER(38, 2)", "seen|TIMESTAMP_LTZ", "raw|BINARY", "tags|VARIANT");
  }

  @Test
  void readsParquetAsObjectsOrByName() throws SQLException {
    db.run(
        """
        copy into '@s/p[1]*' from (select 1 as "id", 'x' as name, null::date as day, 0.50 as half, '-1234567890123456789012345678.0123456789'::number(38,10) as big)
        file_format = (type = parquet) header = true
        """,
        "create table t (big number(38,10), id int, missing int)",
        "copy into t from @s file_format = (type = parquet) match_by_column_name = case_insensitive",
        "copy into t from (select $1:BIG, $1:id + 1, $1:ID from @s) file_format = (type = parquet) force = true");
    String big = "-1234567890123456789012345678.0123456789";
    assertThat(db.rows("select * from t")).containsExactly(big + "|1|null", big + "|2|null");
    assertThat(documents("type = parquet"))
        .containsExactly("{\"BIG\":" + big + ",\"HALF\":0.5,\"NAME\":\"x\",\"id\":1}");
    assertThat(documents("type = parquet use_vectorized_scanner = true").get(0))
        .contains("\"DAY\":null");
    assertThat(inferred("", ", ignore_case => true"))
        .contains("NAME|TEXT", "DAY|DATE", "BIG|NUMBER(38, 10)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "csv field_optionally_enclosed_by = '\"'", "parquet"})
  void aVariantsFractionKeepsItsDigitsThroughFilesAndResults(String type) throws SQLException {
    String digits = "1234567890.123456789012345678";
    String variant =
        type.equals("json")
            ? "$1"
            : type.equals("parquet") ? "parse_json($1:V::text)" : "parse_json($1)";
    db.run(
        "create file format f type = " + type,
        "copy into @s from (select [%s] as v) file_format = f header = %s"
            .formatted(digits, type.equals("parquet")));
    assertThat(db.one("select " + variant + " from @s (file_format => f)"))
        .isEqualTo("[\n  " + digits + "\n]");
    assertThat(db.one("select $1[0]::text from table(result_scan(last_query_id()))"))
        .isEqualTo(digits);
  }

  @Test
  void queriesParquetFilesWhoseColumnsDiffer() throws SQLException {
    db.run(
        "create file format f type = parquet",
        "copy into @s/a from (select 1 as n, 'x' as same, 1.5 as changed) file_format = f header",
        "copy into @s/b from (select 2 as \"n\", 'y' as same, '7' as changed) file_format = f header");
    assertThat(
            db.rows(
                "select p.$1:N::int, get_ignore_case($1, 'N')::float, $1:SAME::text, $1:same::text, $1:CHANGED::number(3,1) from @s (file_format => f) p"))
        .containsExactly("1|1.0|x|null|1.5", "null|2.0|y|null|7.0");
  }

  @Test
  void aParquetFaultNamesItsFile() throws SQLException {
    db.put("text.parquet", "this is no Parquet file");
    db.run(
        "create table t (a int)",
        "copy into @s/words from (select * from values ('1'), ('x') v(a)) file_format = (type = parquet) header");
    String copy =
        "copy into t from @s/%s file_format = (type = parquet) match_by_column_name = case_sensitive";
    db.assertFails(
        copy.formatted("words"), "'x' is not recognized", "words_0_0_0.snappy.parquet", "Row 2");
    assertThat(db.rows(copy.formatted("") + " on_error = continue"))
        .satisfiesExactly(
            text ->
                assertThat(text)
                    .contains("LOAD_FAILED", "parquet file")
                    .doesNotContain("snowtag-emulator"),
            words -> assertThat(words).contains("PARTIALLY_LOADED|2|1|"));
  }

  @Test
  void infersTypesThatHoldEveryValue() throws SQLException {
    db.put("a.csv", "n,real,day,when,ok,mixed,empty\n1.5,1,2027-01-02,2027-01-02,true,1,\n");
    db.put("b.csv", "n,real,day,when,ok,mixed,empty\n-100,1e3,,2027-01-02T03:04:05Z,FALSE,x,\n");
    db.run("create file format f parse_header = true");
    assertThat(inferred("", ""))
        .containsExactly(
            "n|NUMBER(4, 1)",
            "real|REAL",
            "day|DATE",
            "when|TIMESTAMP_NTZ",
            "ok|BOOLEAN",
            "mixed|TEXT",
            "empty|TEXT");
    assertThat(inferred("", ", files => 'a.csv'")).contains("mixed|NUMBER(1, 0)");
    assertThat(inferred("", ", files => ('a.csv', 'b.csv')")).contains("mixed|TEXT");

    db.put("c.json", "{\"a b\":\"1\",\"list\":[1]}\n{\"n\":2}");
    db.run("create or replace file format f type = json");
    assertThat(db.rows("select * from table(infer_schema(location => '@s/c', file_format => 'f'))"))
        .containsExactly(
            "a b|TEXT|TRUE|$1:\"a b\"::TEXT|c.json|0",
            "list|ARRAY|TRUE|$1:list::ARRAY|c.json|1",
            "n|NUMBER(1, 0)|TRUE|$1:n::NUMBER(1, 0)|c.json|2");
  }

  @Test
  void makesATableFromWhatItInfers() throws SQLException {
    db.put("f.csv", "id,\"a \"\"name\"\"\"\n1,x\n");
    db.run(
        "create file format f parse_header = true field_optionally_enclosed_by = '\"'",
        """
        create table t using template (
          select array_agg(object_construct(*)) within group (order by order_id)
          from table(infer_schema(location => '@s', file_format => 'f')))
        """,
        "copy into t from @s file_format = f match_by_column_name = case_sensitive");
    assertThat(db.one("select \"id\" + 1, \"a \"\"name\"\"\" from t")).isEqualTo("2|x");
  }

  private List<String> inferred(String path, String more) throws SQLException {
    return db.rows(
        "select column_name, type from table(infer_schema(location => '@s/%s', file_format => 'f'%s)) order by order_id"
            .formatted(path, more));
  }
}
