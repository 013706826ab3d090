package dev.snowtag.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReleaseTest {
  @TempDir Path checkout;

  @BeforeEach
  void build() throws IOException {
    Map<String, String> cli = new TreeMap<>();
    Stream.of(
            "Main.class",
            "libduckdb_java.so_linux_amd64",
            "libduckdb_java.so_linux_arm64",
            "libduckdb_java.so_macos_arm64",
            "libduckdb_java.so_windows_amd64",
            "freebsd/amd64/libzstd.so",
            "linux/amd64/libzstd.so",
            "linux/ppc64/libzstd.so",
            "darwin/aarch64/libzstd.dylib",
            "win/amd64/libzstd.dll",
            "win/aarch64/libzstd.dll",
            "native/Linux/android-aarch64/libsnappy.so",
            "native/AIX/ppc/libsnappy.a",
            "native/libepoll_aarch_64.so",
            "native/libkqueue_x86_64.jnilib")
        .forEach(name -> cli.put(name, ""));
    zip("cli/target/snowtag.jar", cli);
    zip("agent/target/snowtag-agent.jar", Map.of("Agent.class", ""));
    bom("agent", "byte-buddy");
    bom("cli", "picocli");
    assemble("[a](../README.md#top) [b](https://example.com/x) [c](#here) `x[0](y)`");
  }

  @ParameterizedTest
  @CsvSource({
    "linux-x86_64, libduckdb_java.so_linux_amd64, linux/amd64/libzstd.so",
    "linux-aarch64, libduckdb_java.so_linux_arm64, native/libepoll_aarch_64.so",
    "macos-aarch64, libduckdb_java.so_macos_arm64, darwin/aarch64/libzstd.dylib",
    "windows-x86_64, libduckdb_java.so_windows_amd64, win/amd64/libzstd.dll"
  })
  void aPlatformsArchiveHasOnlyItsOwnNativeCode(String platform, String engine, String other)
      throws IOException {
    new Release(checkout, "9").write();

    List<String> names = new ArrayList<>();
    try (FileSystem archive = FileSystems.newFileSystem(made("snowtag-9-" + platform + ".zip"));
        ZipInputStream jar =
            new ZipInputStream(Files.newInputStream(archive.getPath("s/lib/snowtag.jar")))) {
      for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
        names.add(entry.getName());
      }
      assertThat(archive.getPath("s/README.md")).hasContent("[page](docs/page.md)");
    }
    assertThat(names).containsExactlyInAnyOrder("Main.class", engine, other);
  }

  @ParameterizedTest
  @CsvSource({
    "snowtag-agent-9.jar, agent byte-buddy",
    "snowtag-9.zip, agent byte-buddy cli picocli",
    "snowtag-9-macos-aarch64.zip, agent byte-buddy cli picocli"
  })
  void anArtifactHasItsChecksumAndSbom(String name, String components) throws Exception {
    new Release(checkout, "9").write();

    byte[] digest = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(made(name)));
    String sha256 = HexFormat.of().formatHex(digest);
    assertThat(made(name + ".sha256")).hasContent(sha256 + "  " + name);
    JsonNode sbom = new ObjectMapper().readTree(made(name + ".cdx.json").toFile());
    assertThat(sbom.at("/metadata/component/hashes/0/content").asText()).isEqualTo(sha256);
    assertThat(String.join(" ", sbom.get("components").findValuesAsText("bom-ref")))
        .isEqualTo(components);
    assertThat(sbom.toString()).doesNotContain("example.com", "optional");
  }

  @Test
  void aLinkToAFileThatIsNotInTheArchiveStopsTheRelease() throws IOException {
    assemble("[job](../demo-app/Job.java) <img src=\"gone.png\">\n\n[bench]: ../bench");

    assertThatThrownBy(() -> new Release(checkout, "9").write())
        .hasMessageContainingAll("page.md links to ../demo-app/Job.java", "gone.png", "../bench");
  }

  /** The same check on this checkout's pages, so that it need not wait for a release. */
  @Test
  void theManualLinksOnlyToWhatTheArchiveHas() throws IOException {
    Path root = Path.of("..");
    String globs =
        Pattern.compile("<include>([^$<]+)</include>")
            .matcher(Files.readString(Path.of("src/assembly.xml")))
            .results()
            .map(include -> include.group(1))
            .collect(joining(",", "glob:{", "}"));
    PathMatcher packed = root.getFileSystem().getPathMatcher(globs);
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(root)) {
      for (Path file : all.filter(it -> packed.matches(root.relativize(it))).toList()) {
        String name = root.relativize(file).toString().replace('\\', '/');
        files.put("s/" + name, name.endsWith(".md") ? Files.readString(file) : "");
      }
    }
    zip("release/target/manual.zip", files);

    assertThat(files).containsKey("s/docs/doctor.md");
    assertThat(new Archive(made("manual.zip")).brokenLinks()).isEmpty();
  }

  @Test
  void aPlatformWithoutDuckDbStopsTheRelease() throws IOException {
    zip("cli/target/snowtag.jar", Map.of("libduckdb_java.so_linux_amd64", ""));

    assertThatThrownBy(() -> new Release(checkout, "9").write())
        .hasMessageContaining("DuckDB for linux-aarch64");
  }

  private Path made(String name) {
    return checkout.resolve("release/target/" + name);
  }

  private void assemble(String page) throws IOException {
    zip(
        "release/target/snowtag-9.zip",
        Map.of(
            "s/README.md",
            "[page](docs/page.md)",
            "s/docs/page.md",
            page,
            "s/lib/snowtag.jar",
            ""));
  }

  private void bom(String module, String dependency) throws IOException {
    Files.writeString(
        checkout.resolve(module + "/target/bom.json"),
        """
        {"specVersion": "1.6", "metadata": {"component": {"bom-ref": "%s"}},
         "components": [{"bom-ref": "%s", "scope": "optional",
           "externalReferences": [{"url": "https://example.com"}]}]}"""
            .formatted(module, dependency));
  }

  private void zip(String name, Map<String, String> entries) throws IOException {
    Files.createDirectories(checkout.resolve(name).getParent());
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(checkout.resolve(name)))) {
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey()));
        out.write(entry.getValue().getBytes(UTF_8));
      }
    }
  }
}
