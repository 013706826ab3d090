package dev.snowtag.emulator.internal.stage;

import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;

/**
 * A file in a stage.
 *
 * @param path its path within the stage, with slashes
 */
public record StagedFile(Stage stage, String path, Path file) {
  /** The name that LIST and COPY show: the path, after a stage's URL or its name in lower case. */
  public String listedName() {
    ObjectName name = stage.name();
    return stage.url() != null
        ? stage.url() + path
        : name == null ? path : name.name().toLowerCase(Locale.ROOT) + "/" + path;
  }

  /** The MD5 digest of its bytes, in hex. */
  public String md5() throws IOException {
    try (DigestInputStream in =
        new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("MD5"))) {
      in.transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(in.getMessageDigest().digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has MD5", e);
    }
  }
}
