package com.example.pipelines;

import static dev.snowtag.core.Functions.col;
import static dev.snowtag.core.Functions.to_json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.snowtag.core.Row;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrcFilesTest extends OnEmulator {
  @TempDir Path local;

  @Test
  void aFileOfManyBatchesLoadsIntoANewTable() throws IOException {
    String folder =
        stageOrc(
            "struct<id:bigint,name:string,price:decimal(22,2),born:date>",
            3000,
            columns -> {
              for (int row = 0; row < 3000; row++) {
                ((LongColumnVector) columns[0]).vector[row] = row;
                ((BytesColumnVector) columns[1]).setVal(row, "Zoë".getBytes(UTF_8));
                ((DecimalColumnVector) columns[2])
                    .set(row, HiveDecimal.create("12345678901234567890.25"));
                ((LongColumnVector) columns[3]).vector[row] =
                    LocalDate.of(1969, 12, 31).toEpochDay();
              }
              columns[1].noNulls = false;
              columns[1].isNull[2999] = true;
            });

    session.read().option("infer_schema", true).orc(folder).copyInto("from_orc");

    assertThat(run("select count(*), count($2), sum($1), max($2), max($4)::varchar from from_orc"))
        .containsExactly(Row.create(3000, 2999, 4_498_500, "Zoë", "1969-12-31"));
    assertThat(session.table("from_orc").collect()[0].getDecimal(2))
        .isEqualTo(new BigDecimal("12345678901234567890.25"));
  }

  @Test
  void aRowIsOneVariantWithMapsAndUnionsAsSnowflakeDocumentsThem() throws IOException {
    String folder =
        stageOrc(
            "struct<l:array<int>,m:map<int,boolean>,t:timestamp,u:uniontype<string,int>>",
            1,
            columns -> {
              ListColumnVector list = (ListColumnVector) columns[0];
              list.lengths[0] = 2;
              ((LongColumnVector) list.child).vector[1] = 7;
              MapColumnVector map = (MapColumnVector) columns[1];
              map.lengths[0] = 1;
              ((LongColumnVector) map.values).vector[0] = 1;
              ((TimestampColumnVector) columns[2]).time[0] = 86_401_197;
              ((TimestampColumnVector) columns[2]).nanos[0] = 197_000_000;
              ((UnionColumnVector) columns[3]).tags[0] = 1;
            });

    assertThat(session.read().orc(folder).select(to_json(col("$1"))).collect())
        .containsExactly(
            Row.create(
                "{'l':[0,7],'m':[{'key':0,'value':true}],'t':'1970-01-02 00:00:01.197','u':{'tag':1,'value':0}}"
                    .replace('\'', '"')));
  }

  @Test
  void aDamagedFileIsNamed() {
    assertThatThrownBy(() -> session.read().orc(stage("a.orc", "ORC")).collect())
        .hasMessageContainingAll("Error parsing ORC", "a.orc");
  }

  private String stageOrc(String schema, int rows, Consumer<ColumnVector[]> fill)
      throws IOException {
    TypeDescription type = TypeDescription.fromString(schema);
    VectorizedRowBatch batch = type.createRowBatch(rows + 1);
    batch.reset();
    batch.size = rows;
    fill.accept(batch.cols);
    Path file = local.resolve(rows + ".orc");
    Configuration settings = new Configuration(false);
    try (RawLocalFileSystem files = new RawLocalFileSystem()) {
      files.initialize(URI.create("file:///"), settings);
      try (Writer writer =
          OrcFile.createWriter(
              new org.apache.hadoop.fs.Path(file.toUri()),
              OrcFile.writerOptions(settings)
                  .fileSystem(files)
                  .setSchema(type)
                  .useUTCTimestamp(true))) {
        writer.addRowBatch(batch);
      }
    }
    String folder = newFolder();
    try (InputStream in = Files.newInputStream(file)) {
      session.file().uploadStream(folder + "a.orc", in, false);
    }
    return folder;
  }
}
