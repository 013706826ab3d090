package dev.snowtag.benchmarks;

import com.example.bench.RowsWorker;
import dev.snowtag.benchmarks.Resident.Cost;
import dev.snowtag.emulator.Emulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** One program, running on {@code core} and on Snowpark, and its like in plain JDBC. */
final class FrameSetup implements AutoCloseable {
  static final String WORKER = "com.example.bench.FrameWorker";

  /** As on an account, every contender reads Arrow, for which all but core need this. */
  static final String OPEN_NIO = "--add-opens=java.base/java.nio=ALL-UNNAMED";

  final Resident core;
  final Resident snowpark;
  final Resident jdbc;

  FrameSetup(String url) throws IOException {
    core = new Resident(Jvm.withCore().withSteadyHeap(), WORKER, url);
    snowpark = new Resident(portToSnowpark().withSteadyHeap(), WORKER, url);
    jdbc =
        new Resident(Jvm.plain().with(OPEN_NIO).withSteadyHeap(), RowsWorker.class.getName(), url);
  }

  /** An emulator with the program's tables. */
  static Emulator emulator(Duration delay) throws SQLException {
    Emulator emulator = Emulator.builder().delay(delay).start();
    try (Connection connection = emulator.connect();
        Statement statement = connection.createStatement()) {
      for (int rows : new int[] {10, 1000, 1_000_000}) {
        statement.execute(
            """
            create table rows_%d as select id, 'name ' || id as name, (id / 4)::double as amount
            from (select seq8() as id from table(generator(rowcount => %d)))"""
                .formatted(rows, rows));
      }
      statement.execute("create table regions as select id as code, name as region from rows_10");
      statement.execute("alter account set jdbc_query_result_format = 'ARROW'");
    }
    return emulator;
  }

  /** Fails unless every contender got the same answer. */
  static List<List<Cost>> agreeing(List<List<Cost>> costs) {
    if (costs.stream().flatMap(List::stream).map(Cost::result).distinct().count() != 1) {
      throw new IllegalStateException("The results differ: " + costs);
    }
    return costs;
  }

  static Jvm portToSnowpark() throws IOException {
    String path = WORKER.replace('.', '/') + ".java";
    Path ported = Files.createDirectories(Path.of("benchmarks/target/snowpark"));
    Path source =
        Files.writeString(
            ported.resolve("FrameWorker.java"),
            Files.readString(Path.of("benchmarks/src/main/java", path))
                .replace("dev.snowtag.core", "com.snowflake.snowpark_java"));
    Jvm jvm = new Jvm(ported.toString()).alsoOn(Path.of("benchmarks/target/classes"));
    try (Stream<Path> jars = Files.list(Jvm.peer("snowpark"))) {
      for (Path jar : jars.toList()) {
        jvm = jvm.alsoOn(jar);
      }
    }
    String[] arguments = {"-cp", jvm.classPath(), "-d", ported.toString(), source.toString()};
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments) != 0) {
      throw new IOException("The worker does not compile against Snowpark");
    }
    // Its plans recurse, and it logs each query unless told not to.
    return jvm.with(OPEN_NIO, "-Xss512m", "-Dorg.slf4j.simpleLogger.defaultLogLevel=error")
        .in("DISABLE_REDIRECT_STDERR", "true");
  }

  @Override
  public void close() {
    core.close();
    snowpark.close();
    jdbc.close();
  }
}
