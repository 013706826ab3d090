package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No command writes over what it reads, or where it would read its own answer. */
class OverwriteTest {
  @TempDir Path folder;
  private Path exports;
  private Path january;
  private Path journals;
  private Path journal;

  @BeforeEach
  void writeInputs() throws IOException {
    exports = Files.createDirectory(folder.resolve("exports"));
    january = exports.resolve("jan.csv");
    SampleExport.main(new String[] {january.toString(), "20"});
    journals = Files.createDirectory(folder.resolve("journals"));
    journal = new JournalFile(journals, "r", 0).query("Job.main:1", "select ?").ends().path;
  }

  @ParameterizedTest
  @ValueSource(strings = {"export", "report"})
  void anInputIsRefusedAsTheFileToWrite(String command) throws IOException {
    assertRefused(january, command, "--csv", january, "--file", january);
    assertRefused(january, command, "--csv", exports, "--file", january);
    assertRefused(january, command, "--csv", folder, "--file", exports.resolve("./jan.csv"));
    assertRefused(journal, command, "--journal", journal, "--file", journal);
    assertRefused(journal, command, "--journal", journals, "--file", journal);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void soIsAnInputUnderAnotherName() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("page.html"), january);
    Path linked = Files.createDirectory(folder.resolve("linked"));
    Files.createSymbolicLink(linked.resolve("month.csv"), january);

    assertRefused(january, "report", "--csv", exports, "--file", link);
    assertRefused(january, "report", "--csv", linked, "--file", january);
  }

  @Test
  void aNewFileIsRefusedWhereTheNextCommandWouldReadIt() {
    Path spans = exports.resolve("spans.jsonl");
    Path baseline = journals.resolve("baseline.jsonl");

    for (Cli refused :
        List.of(
            Cli.run("export", "--csv", exports, "--file", spans),
            Cli.run("check", "--journal", journals, "--baseline", baseline, "--update"))) {
      assertThat(refused.exitCode()).isEqualTo(2);
      assertThat(refused.err()).contains("would be read as a part of the folder");
    }
    assertThat(List.of(spans, baseline)).noneMatch(Files::exists);
  }

  @Test
  void aFileThatIsNotReadMayStandAmongTheInputsAndItsDraftIsNoInput() throws IOException {
    Path hidden = exports.resolve("_spans.jsonl");
    Path baseline = journals.resolve("queries.txt");

    for (int time = 0; time < 2; time++) {
      Cli.run("export", "--csv", exports, "--file", hidden).succeeded();
      Cli.run("export", "--csv", exports, "--file", exports.resolve("spans.md")).succeeded();
      Cli.run("check", "--journal", journals, "--baseline", baseline, "--update").succeeded();
    }

    try (Stream<Path> files = Files.list(exports)) {
      assertThat(files).containsOnly(january, hidden, exports.resolve("spans.md"));
    }
  }

  private static void assertRefused(Path input, Object... command) throws IOException {
    byte[] before = Files.readAllBytes(input);
    Cli refused = Cli.run(command);

    assertThat(refused.exitCode()).as(refused.err()).isEqualTo(2);
    assertThat(refused.err()).containsAnyOf("is the file being read", "would be read as a part");
    assertThat(input).hasBinaryContent(before);
  }
}
