package dev.snowtag.release;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Checks the archive that Maven has assembled, and writes the other artifacts beside it. */
public record Release(Path checkout, String version) {
  /** Arguments: the checkout, and the version. */
  public static void main(String[] args) throws IOException {
    new Release(Path.of(args[0]), args[1]).write();
  }

  void write() throws IOException {
    Path folder = checkout.resolve("release/target");
    Archive archive = new Archive(folder.resolve("snowtag-" + version + ".zip"));
    List<String> broken = archive.brokenLinks();
    if (!broken.isEmpty()) {
      throw new IOException("The archive lacks what its pages link to: " + broken);
    }
    describe(archive.file(), "agent", "cli");

    Path agent = folder.resolve("snowtag-agent-" + version + ".jar");
    Files.copy(checkout.resolve("agent/target/snowtag-agent.jar"), agent, REPLACE_EXISTING);
    describe(agent, "agent");

    for (Platform platform : Platform.values()) {
      Path target = folder.resolve("snowtag-" + version + "-" + platform.label() + ".zip");
      archive.writeFor(platform, checkout.resolve("cli/target/snowtag.jar"), target);
      describe(target, "agent", "cli");
    }
  }

  /** Writes an artifact's checksum, as {@code sha256sum -c} reads it, and its SBOM. */
  private void describe(Path artifact, String... modules) throws IOException {
    String name = String.valueOf(artifact.getFileName());
    String sha256;
    try (InputStream in = Files.newInputStream(artifact)) {
      sha256 = DigestUtils.sha256Hex(in);
    }
    List<Path> boms =
        Stream.of(modules).map(module -> checkout.resolve(module + "/target/bom.json")).toList();
    Files.writeString(artifact.resolveSibling(name + ".sha256"), sha256 + "  " + name + "\n");
    Files.writeString(
        artifact.resolveSibling(name + ".cdx.json"), Sbom.of(name, version, sha256, boms));
  }
}
