package dev.snowtag.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPrivateFileStaysPrivateWhenItIsReplaced(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("report.html"), "an older and longer report");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));

    new OutputFile(file, List.of()).write(writer -> writer.write("new"));

    assertThat(file).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }
}
