package dev.snowtag.emulator;

import static dev.snowtag.emulator.Jdbc.assertFails;
import static dev.snowtag.emulator.Jdbc.one;
import static dev.snowtag.emulator.Jdbc.rows;
import static dev.snowtag.emulator.Jdbc.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StageTest {
  @TempDir Path folder;
  private Connection connection;
  private String put;

  @BeforeEach
  void connect() throws Exception {
    connection = Jdbc.connect();
    run(
        connection,
        "create stage s file_format = (type = csv) comment = 'x'",
        "create table t (a int)");
    put = "put 'file://" + Files.writeString(folder.resolve("my file.txt"), "abc") + "' ";
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @CsvSource({"@s, s/", "@~, ''", "@%t, ''"})
  void aFileGoesUpAndComesDown(String stage, String listedPrefix) throws Exception {
    String upload = put + stage + "/stage_test/ auto_compress = false";
    assertThat(one(connection, upload)).contains("UPLOADED");
    assertThat(one(connection, upload)).contains("SKIPPED");
    assertThat(one(connection, "list " + stage + "/stage_te"))
        .startsWith(listedPrefix + "stage_test/my file.txt|3|900150983cd24fb0d6963f7d28e17f72|");
    assertThat(rows(connection, "ls " + stage + " pattern = '.*[.]nothing'")).isEmpty();
    run(connection, "get " + stage + "/stage_test 'file://" + folder.resolve("down") + "'");
    assertThat(folder.resolve("down/my file.txt")).hasContent("abc");
    assertThat(one(connection, "remove " + stage + "/stage_test/")).endsWith("|removed");
    assertThat(rows(connection, "list " + stage + "/stage_test")).isEmpty();
  }

  @Test
  void replacingAStageEmptiesIt() throws SQLException {
    run(connection, put + "@s", "create stage if not exists s");
    assertThat(one(connection, "list @s")).startsWith("s/my file.txt.gz|");
    run(connection, "create or replace stage s");
    assertThat(rows(connection, "list @s")).isEmpty();
    run(connection, "drop stage s");
    assertFails(connection, "list @s", 2003, "does not exist");
  }

  @Test
  void noPathLeadsOutOfAStage() {
    for (String command :
        List.of(put + "@s/..", "list @s/a/../..", "remove '@s/../'", "get @~/../x file:///x")) {
      assertFails(connection, command, 1011, "inside the stage");
    }
  }
}
