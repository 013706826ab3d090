package dev.snowtag.it.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.steps.Saboteur;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.RemoteJob;
import dev.snowtag.it.harness.RemoteJob.Link;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import net.bytebuddy.jar.asm.ClassReader;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever breaks inside the agent, the job goes on and keeps its own tag. */
class FaultsIT {
  @AutoClose private static Account account;
  @TempDir private static Path folder;

  @BeforeAll
  static void start() throws Exception {
    account = new Account();
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", Saboteur.class.getName());
    new JarOutputStream(Files.newOutputStream(folder.resolve("saboteur.jar")), manifest).close();
  }

  @ParameterizedTest
  @CsvSource({
    "OptionSources#read, starting",
    "Transformer#notice, weaving",
    "Hooks#tagger, hooking a method",
    "Driver#of, hooking a method",
    "Sessions#loggedIn, leaving a hooked method",
    "TagEffect#of, leaving a hooked method",
    "TagLookUp#sendOrShare, leaving a hooked method",
    "CallerKeys#contribute, finding the caller",
    "TraceKeys#contribute, reading the current span",
    "Merger#merge, building a tag",
    "TagParameter#set, setting a tag",
    "TagParameter#giveBack, restoring a tag",
    "SessionTag#follow, following the session's tag",
    "SpanEvents#finished, adding a query to its span"
  })
  void everyStatementRunsAndTheWarningAppearsOnce(String stage, String warning) throws Exception {
    Jvm jvm =
        new Jvm(Jdk.current())
            .driver(Built.NEWEST_DRIVER)
            .classPathOf(Saboteur.class, ClassReader.class)
            .flags("-javaagent:" + folder.resolve("saboteur.jar") + "=" + stage)
            .agent("");
    try (RemoteJob job = new RemoteJob(jvm, account)) {
      assertThat(job.connect().execute("select 41 + 1")).containsExactly("42");
      Link link = job.connect("&query_tag=login", Map.of());
      link.execute("alter session set query_tag = 'own'");
      assertThatThrownBy(() -> link.execute("select nothing")).hasMessageContaining("NOTHING");
      assertThat(link.probe().tag()).contains("own");
      assertThat(job.err().lines())
          .doesNotHaveDuplicates()
          .allMatch(line -> line.startsWith("[snowtag] WARN "))
          .filteredOn(line -> line.contains("Failed while"))
          .singleElement()
          .asString()
          .startsWith("[snowtag] WARN Failed while " + warning)
          .doesNotContain("SECRET");
    }
  }
}
