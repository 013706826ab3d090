package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The journal as a source. */
class JournalTest {
  @TempDir private Path folder;

  @Test
  void format1AsTheAgentWroteItIsReadWhole() throws IOException {
    Files.writeString(
        folder.resolve("a[1].jsonl"),
        """
        {"type":"journal","format":1,"app":"shop","run":"r","start_ms":1798989544079,"alive_while":"locked"}
        {"type":"start","n":1,"start_ms":1798989544782,"session":"5","user":"svc","tag":"{\\"snowtag\\":1,\\"app\\":\\"shop\\",\\"run\\":\\"r\\",\\"caller\\":\\"a.B.c\\",\\"line\\":6}","sql":"update t set a = ? …"}
        {"type":"query","n":1,"query_id":"q1","outcome":"ok","start_ms":1798989544782,"end_ms":1798989544798,"session":"5","user":"svc","tag":"{\\"snowtag\\":1,\\"app\\":\\"shop\\",\\"run\\":\\"r\\",\\"caller\\":\\"a.B.c\\",\\"line\\":6}","sql":"update t set a = ?, b = ?","hash":"00ff00ff00ff00ff","statement_type":12800,"rows_returned":1,"rows_changed":5,"warehouse":"WH","role":"R","database":"D","schema":"S"}
        {"type":"of a later release","n":"any"}
        {"type":"query","n":2,"query_id":"q2","outcome":"failed","start_ms":1798989544800,"end_ms":1798989544803,"session":"5","tag":"own text","keys":"{\\"snowtag\\":1,\\"app\\":\\"shop\\",\\"run\\":\\"r\\",\\"caller\\":\\"a.B.d\\",\\"line\\":9}","sql":"select ?","hash":"0000000000000001","error_code":2003,"exception":"x.Y"}
        {"type":"end","how":"return","end_ms":1798989545000,"dropped":0}
        """);
    Cli shown = ask("show", "r", "-o", "json");
    assertThat(
            shown.fields("query_id", "site", "status", "error_code", "elapsed_ms", "rows", "sql"))
        .containsExactly(
            "q1 a.B.c:6 ok null 16 5 update t set a = ?, b = ?",
            "q2 a.B.d:9 failed 002003 3 null select ?");
    assertThat(shown.err()).doesNotContain("damaged");
  }

  @Test
  void aRunIsOnlyOkIfItsJvmEndedWellAndNothingIsMissing() throws IOException {
    oneQuery("ok").add("end", "how", "exit", "exit_code", 0);
    oneQuery("threw")
        .add("end", "how", "return", "exception", "a.Boom", "thrown_at", "a.Job.main:9");
    oneQuery("exited").add("end", "how", "exit", "exit_code", 3);
    oneQuery("stopped").add("end", "how", "signal", "exit_code", 143);
    oneQuery("killed").started("Job.main:2", "call slow()").raw("{\"type\":\"query\",\"n\":2,\"sq");
    oneQuery("lossy").add("dropped", "reason", "size").add("end", "how", "return", "dropped", 9);
    oneQuery("damaged").raw("\0\0\0\n").ends();
    oneQuery("unfetched").query("Job.main:2", "select ?", "outcome", "submitted").ends();
    oneQuery("fetched")
        .query("Job.main:2", "select ?", "outcome", "submitted")
        .query("Job.main:3", "select *", "result_of", "fetched-2")
        .ends();
    new JournalFile(folder, "idle", 0).ends();
    new JournalFile(folder, "early", 60).add("end", "how", "return", "exception", "a.NoLogin");
    JournalFile alive = oneQuery("alive").started("Job.main:2", "call slow()");

    try (FileChannel channel = FileChannel.open(alive.path, StandardOpenOption.WRITE);
        FileLock life = channel.lock(Long.MAX_VALUE - 1, 1, false)) {
      assertThat(ask("runs", "-o", "json").fields("run", "status", "queries", "site"))
          .containsExactlyInAnyOrder(
              "ok ok 1 null",
              "threw failed 1 a.Job.main:9",
              "exited failed 1 null",
              "stopped unfinished 1 null",
              "killed unfinished 2 null",
              "lossy unknown 1 null",
              "damaged unknown 1 null",
              "unfetched unknown 2 null",
              "fetched ok 3 null",
              "early failed 0 null",
              "alive running 2 null");
      assertThat(ask("now", "-o", "json").fields("run", "status", "site"))
          .containsExactly("alive running a.Job.main:2");
    }
    assertThat(ask("runs", "--failed", "--limit", 1, "-o", "json").fields("run"))
        .containsExactly("early");
    Cli killed = ask("show", "killed", "--check");
    assertThat(killed.exitCode()).isEqualTo(4);
    assertThat(killed.out())
        .contains(
            "Run killed is unfinished", "Run lossy lacks queries: its journal dropped 9 queries")
        .containsPattern("UNKNOWN +Job.main:2 .* call slow");
    assertThat(ask("show", "latest", "--check", "-o", "json").exitCode()).isEqualTo(4);
    assertThat(ask("diff", "ok", "threw", "--check").exitCode()).isEqualTo(4);
  }

  @Test
  void aJournalWithNoQueryClaimsNoPeriod() {
    new JournalFile(folder, "early", 0).add("end", "how", "return", "exception", "a.NoLogin");
    assertThat(ask("runs").out()).contains("early", "From the journal").doesNotContain("1970");
    assertThat(ask("runs", "--since", "2020-01-01").out()).doesNotContain("1970");
  }

  @Test
  void besideAnAccountEachQueryGainsWhatHistoryKnows() {
    JournalFile journal = new JournalFile(folder, "r", 0);
    journal
        .query("Job.main:1", "call load(?)")
        .query("Job.main:2", "select ?")
        .started("Job.main:3", "call slow()");
    Account.has(
        Past.query("r-1", 0, 360)
            .call(journal.session)
            .with("QUERY_TAG", journal.tag("Job.main:1"))
            .failing("No luck"),
        Past.query("child", 1, 2).session(journal.session),
        Past.query("late", 400, 500)
            .session(journal.session)
            .with("QUERY_TAG", journal.tag("Job.main:3")),
        Past.query("stranger", 0, 360).session(8).tag("app", "other", "run", "s"));
    String url = Account.EMULATOR.jdbcUrl();

    assertThat(
            ask("show", "r", "--url", url, "-o", "json")
                .fields("query_id", "status", "error_message"))
        .containsExactly("r-1 failed No luck", "r-2 ok null", "child ok null", "late ok null");
    assertThat(ask("runs", "--url", url, "-o", "json").fields("run")).containsExactly("r");
    // Half of 360 seconds, which it shared with a stranger, and 100 seconds alone.
    assertThat(ask("check", "--max-credits", 0.07, "--url", url).out()).contains("0.0778 credits");
  }

  @Test
  void whatIsNoJournalIsNamed() throws IOException {
    assertThat(ask("runs").err()).contains("has no journal. Run the job with");
    Path other = Files.writeString(folder.resolve("log.jsonl"), "level=INFO");
    assertThat(ask("runs").exitCode()).isEqualTo(2);
    oneQuery("r").ends();
    assertThat(ask("runs").succeeded().out()).contains("log.jsonl is not a journal");
    assertThat(ask("cost").err()).contains("A journal does not know what a query cost");
    Files.writeString(other, "{\"type\":\"journal\",\"format\":3}\n");
    assertThat(ask("runs").err()).contains("format 3, which needs a newer release");
  }

  private JournalFile oneQuery(String run) {
    return new JournalFile(folder, run, 0).query("Job.main:1", "select ?");
  }

  private Cli ask(Object... arguments) {
    return Cli.run(Stream.concat(Stream.of(arguments), Stream.of("--journal", folder)).toArray());
  }
}
