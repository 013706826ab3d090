package com.example.bench;

import dev.snowtag.core.DataFrame;
import dev.snowtag.core.Functions;
import dev.snowtag.core.Row;
import dev.snowtag.core.Session;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;

/** DataFrame work. The same source, with other imports, runs on Snowpark. */
public final class FrameWorker {
  private final Session session;

  private FrameWorker(Session session) {
    this.session = session;
  }

  /** Serves tasks; with a second argument, it runs the pipeline once and ends. */
  public static void main(String[] args) throws Exception {
    String[] url = args[0].replace("jdbc:snowflake://", "").split("/?\\?", 2);
    Map<String, String> settings = new HashMap<>(Map.of("url", url[0]));
    for (String setting : url[1].split("&", -1)) {
      settings.put(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
    FrameWorker worker = new FrameWorker(Session.builder().configs(settings).create());
    if (args.length > 1) {
      long rows = worker.pipeline();
      worker.session.close();
      // Linux keeps the peak resident size here.
      System.out.println(rows + " rows\n" + Files.readString(Path.of("/proc/self/status")));
      return;
    }
    Worker.serve(
        Map.of(
            "chain", worker::chain,
            "pipeline", unused -> worker.pipeline(),
            "collect", worker::collect,
            "toLocalIterator", worker::iterate,
            "createDataFrame", worker::create));
  }

  private long chain(int steps) {
    DataFrame frame = session.table("rows_10");
    for (int i = 0; i < steps / 2; i++) {
      frame = frame.withColumn("c" + i, frame.col("id").plus(Functions.lit(i)));
      frame = frame.filter(Functions.col("c" + i).geq(Functions.lit(0)));
    }
    return frame.collect().length;
  }

  private long pipeline() {
    DataFrame orders = session.table("rows_1000");
    DataFrame regions = session.table("regions");
    DataFrame joined =
        orders.join(regions, orders.col("id").mod(Functions.lit(5)).equal_to(regions.col("code")));
    return joined
        .filter(Functions.col("amount").gt(Functions.lit(1)))
        .withColumn("gross", Functions.col("amount").multiply(Functions.lit(2)))
        .drop("name")
        .groupBy(Functions.col("region"))
        .agg(Functions.sum(Functions.col("gross")).as("total"))
        .sort(Functions.col("total").desc())
        .limit(3)
        .collect()
        .length;
  }

  private long collect(int rows) {
    long sum = 0;
    for (Row row : session.table("rows_" + rows).collect()) {
      sum += digest(row);
    }
    return sum;
  }

  private long iterate(int rows) {
    long sum = 0;
    for (Iterator<Row> all = session.table("rows_" + rows).toLocalIterator(); all.hasNext(); ) {
      sum += digest(all.next());
    }
    return sum;
  }

  private long create(int count) {
    Row[] rows = new Row[count];
    for (int id = 0; id < count; id++) {
      rows[id] = Row.create((long) id, "name " + id, id / 4.0);
    }
    StructType schema =
        StructType.create(
            new StructField("id", DataTypes.LongType),
            new StructField("name", DataTypes.StringType),
            new StructField("amount", DataTypes.DoubleType));
    return session.createDataFrame(rows, schema).count();
  }

  private static long digest(Row row) {
    return row.getLong(0) + String.valueOf(row.getString(1)).length() + (long) row.getDouble(2);
  }
}
