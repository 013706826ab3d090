package dev.snowtag.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The options of {@code snowtag emulator}, on the executable jar. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EmulatorJarIT {
  @Test
  void itLoadsFromAMappedStageAndSkipsWhatItCannotRun(@TempDir Path folder) throws Exception {
    Path landing = Files.createDirectory(folder.resolve("landing"));
    Files.writeString(landing.resolve("orders.csv"), "10\n32\n");
    Path log = folder.resolve("stderr.txt");
    Process emulator =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                Path.of("target", "snowtag.jar").toString(),
                "emulator",
                "--skip-unsupported",
                "--stage",
                "landing=" + landing)
            .redirectError(log.toFile())
            .start();
    try (Connection connection =
            DriverManager.getConnection(emulator.inputReader(UTF_8).readLine());
        Statement sql = connection.createStatement()) {
      sql.execute("create table orders (amount int)");
      sql.execute("create stage landing url = 's3://bucket/in'");
      sql.execute("copy into orders from @landing");

      assertThat(sql.executeQuery("select * from orders at (offset => -60)").next()).isFalse();
      ResultSet total = sql.executeQuery("select sum(amount) from orders");
      assertThat(total.next()).isTrue();
      assertThat(total.getInt(1)).isEqualTo(42);
      assertThatThrownBy(() -> sql.execute("select * from misspelt"))
          .hasMessageContaining("does not exist");
      assertThat(Files.readAllLines(log))
          .filteredOn(line -> line.contains("skipped"))
          .singleElement()
          .asString()
          .contains("'Time Travel'");
    } finally {
      emulator.destroy();
      emulator.waitFor();
    }
  }
}
