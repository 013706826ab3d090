package dev.snowtag.it.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import com.oldname.Accounts;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jars;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.ledger.Ledger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.loader.tools.Library;
import org.springframework.boot.loader.tools.LibraryScope;
import org.springframework.boot.loader.tools.Repackager;
import org.springframework.util.FileSystemUtils;
import org.yaml.snakeyaml.Yaml;

/** With no option, a path has the team's code and no other, however the application is packed. */
@Tag("account")
class OriginsIT {
  private static final String PATH =
      "org.apache.ledger.Ledger.main > Ledger.getTotal > com.oldname.Accounts.total";
  private static final Path DRIVER = Built.driver(Built.NEWEST_DRIVER);
  private static final Path[] LIBRARIES =
      Built.jarsNamed("(snakeyaml|thymeleaf|ognl|javassist|attoparser|unbescape|slf4j-api)-.*");

  @TempDir Path folder;

  @Test
  void aMainJarBesideItsLibraries() throws Exception {
    Jvm jvm =
        new Jvm(Jdk.current())
            .classPath(jar("ledger", Ledger.class), jar("accounts", Accounts.class), DRIVER)
            .classPath(LIBRARIES);
    assertThat(paths(jvm, Ledger.class.getName(), "page")).containsExactly(PATH, PATH);
  }

  @Test
  void aFatJar() throws Exception {
    Path fat = jar("ledger", Ledger.class, Accounts.class);
    try (FileSystem into = FileSystems.newFileSystem(fat);
        FileSystem yaml = FileSystems.newFileSystem(Built.sourceOf(Yaml.class))) {
      for (String merged : List.of("org/yaml", "META-INF/maven/org.yaml")) {
        FileSystemUtils.copyRecursively(yaml.getPath(merged), into.getPath(merged));
      }
    }
    Jvm jvm = new Jvm(Jdk.current()).classPath(fat, DRIVER).classPath(LIBRARIES);
    assertThat(paths(jvm, Ledger.class.getName())).containsExactly(PATH);
  }

  @Test
  void aJarOfSpringBoot() throws Exception {
    Path boot = jar("ledger", Ledger.class);
    List<Path> nested = new ArrayList<>(List.of(LIBRARIES));
    nested.addAll(List.of(jar("accounts", Accounts.class), DRIVER));
    Repackager repackager = new Repackager(boot.toFile());
    repackager.setMainClass(Ledger.class.getName());
    repackager.repackage(
        libraries -> {
          for (Path jar : nested) {
            libraries.library(new Library(jar.toFile(), LibraryScope.COMPILE));
          }
        });
    assertThat(paths(new Jvm(Jdk.current()), "-jar", boot.toString(), "page"))
        .containsExactly(PATH, PATH);
  }

  /** As Maven builds it for the team. */
  private Path jar(String artifact, Class<?>... members) throws IOException {
    Path jar = Jars.ofPackages(folder.resolve(artifact + ".jar"), members);
    try (FileSystem zip = FileSystems.newFileSystem(jar)) {
      Path maven = Files.createDirectories(zip.getPath("META-INF/maven/com.acme", artifact));
      Files.writeString(maven.resolve("pom.properties"), "version=1.0");
    }
    return jar;
  }

  private static List<String> paths(Jvm jvm, String... command) throws Exception {
    try (Account account = new Account()) {
      assertThat(jvm.url(account.url()).agent("run=r").run(command).ok().agentLines()).isEmpty();
      return account.historyOfRun("r").stream()
          .map(query -> query.get("path").replaceAll(":\\d+", ""))
          .toList();
    }
  }
}
