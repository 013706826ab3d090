package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.workloads.Client;
import dev.snowtag.cli.workloads.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Services under eight users who never pause, and the libraries that they use. */
class AdviseServiceTest {
  private static final String SITE = "Api.get:3 > Dao.find:9";
  private static final String BY_KEY = "select a from t where b = ?";
  private static final List<Workload> APPS = new ArrayList<>();

  @TempDir static Path folder;
  private static Path export;
  private static Cli answer;

  @BeforeAll
  static void adviseOnEveryService() throws IOException {
    serve(
        "lazy",
        user -> {
          user.step("GET /owners").key("library", "hibernate");
          send(user, 1, "select id from owners limit 5");
          send(user, 5, "select a from pets where owner = ?");
          send(user, 7, "select a from visits where pet = ?");
        });
    serve("mapper", user -> send(user.step("GET /orders").key("library", "mybatis"), 4, BY_KEY));
    serve(
        "tags",
        user -> {
          user.step("POST /articles").at("Api.post:3 > Articles.save:5", BY_KEY).takes(50);
          for (int i = 0; i < 5; i++) {
            user.at(
                    "Api.post:3 > Articles.save:6 > Articles.tag:9",
                    "select a from tags where b = ?")
                .takes(50);
          }
        });
    serve(
        "mixed",
        user ->
            send(
                user.step("GET /"),
                APPS.get(APPS.size() - 1).rows.size() % 2 == 0 ? 11 : 1,
                BY_KEY));
    serve("three", user -> send(user.step("GET /orders"), 3, BY_KEY));
    serve("single", user -> send(user.step("GET /orders/{id}"), 1, BY_KEY));
    serve("traced", user -> send(user.newTrace(), 1, BY_KEY));
    serve("older", user -> send(user.key("step", "/orders"), 4, BY_KEY));
    serve("unknown", user -> send(user, 1, BY_KEY));
    serve("pooled", user -> send(user.untagged("WEB"), 1, BY_KEY));
    serve("handler", user -> user.at("App.main:7 > Dao.find:9", BY_KEY).rows(1).takes(50));
    serve("settings", user -> send(user.step("GET /"), 1, "select * from settings"));
    serve("again", user -> send(user.step("GET /"), 5, "select * from settings"));
    serve(
        "lines",
        user ->
            send(
                user.step("POST /orders").key("library", "mybatis"),
                5,
                "insert into t values (?)"));
    serve(
        "reader",
        user -> {
          inTransaction(user.step("GET /owners"), BY_KEY);
          inTransaction(user.step("POST /owners"), "update t set a = ? where b = ?");
        });
    serve(
        "rarely",
        user ->
            inTransaction(
                user.step("jms sync"),
                APPS.get(APPS.size() - 1).rows.size() == 40 ? "delete from t" : BY_KEY));

    send(job("once").step("GET /report"), 12, BY_KEY);
    Client twice = job("twice");
    send(twice.step("GET /order"), 7, BY_KEY);
    send(twice.step("GET /order"), 7, BY_KEY);
    send(job("script"), 60, BY_KEY);
    Client daily = job("daily");
    for (int i = 0; i <= 96; i++) {
      send(daily.step("kafka orders"), 4, BY_KEY);
      daily.pause(1_800_000 - 288);
    }
    send(
        job("variant").step("load").key("jdbc", "executeBatch"),
        60,
        "insert into e select ?, parse_json(?)");
    send(
        job("updates").step("load").key("jdbc", "executeBatch"),
        60,
        "update e set a = ? where b = ?");
    send(
        job("flushes").step("load").key("jdbc", "executeBatch"), 60, "insert into e values (?, ?)");
    metadata("storm", 30, "in table d.s.t", 1000);
    metadata("modest", 30, "in table d.s.t", 100_000);
    metadata("widened", 3, "in database d", 100_000);
    metadata("listing", 1, "in database d", 100_000);

    export = Workload.export(folder.resolve("services.csv"), APPS);
    answer = Cli.run("advise", "--from", export, "-o", "json");
  }

  @Test
  void aLoopIsRepeatsInsideOneUnit() {
    assertThat(
            answer.fields("app", "kind", "step").stream()
                .filter(row -> !row.contains("keeps-awake")))
        .containsExactlyInAnyOrder(
            "lazy n-plus-one GET /owners",
            "mapper n-plus-one GET /orders",
            "tags n-plus-one POST /articles",
            "mixed n-plus-one GET /",
            "twice n-plus-one GET /order",
            "script n-plus-one null",
            "daily n-plus-one kafka orders",
            "again repeated-query GET /",
            "lines row-by-row POST /orders",
            "variant row-by-row load",
            "updates row-by-row load",
            "flushes row-by-row load",
            "reader needless-transaction GET /owners",
            "storm metadata-storm null",
            "widened metadata-storm null");
  }

  @Test
  void aServiceWithNoUnitIsToldHowToGetOne() {
    assertThat(answer.err())
        .contains("loops on the other threads of handler, older, unknown,", "Tag.step");
  }

  @Test
  void aLoopIsSaidByStepAndInTheTermsOfItsLibrary() {
    assertThat(words("lazy"))
        .contains(
            "GET /owners sends 12 look-ups a request, in 80 requests",
            "fetch join",
            "entity graph",
            "batch size")
        .doesNotContain("Map", "probably from");
    assertThat(finding("lazy")).containsEntry("queries", 960);
    assertThat(words("mapper")).contains("nested result map");
    assertThat(words("lines")).contains("5 single-row changes a request", "<foreach>");
    assertThat(words("daily"))
        .contains("kafka orders sends 4 look-ups an execution, 48 times a day");
  }

  @Test
  void noLoopIsGuessedWhereNoListWasRead() {
    assertThat(words("tags")).contains("5 look-ups a request").doesNotContain("probably");
  }

  @Test
  void theSavingOfARequestIsThatOfOneThatHasTheLoop() {
    assertThat(Cli.run("advise", "--from", export, "--app", "mixed").out())
        .contains("11 look-ups a request, in 40 requests", "about 450 ms a request");
  }

  @Test
  void theSavingsOfRequestsSideBySideFitIntoTheirRun() {
    assertThat((int) finding("lazy").get("saving_ms")).isBetween(8000, 10 * 13 * 75);
  }

  @Test
  void aBatchThatTheDriverSplitGetsAFormThatGoesWhole() {
    assertThat(words("variant"))
        .contains("one row at a time", "FROM VALUES (?, ?), (?, ?)")
        .doesNotContain("addBatch");
    assertThat(words("updates")).contains("one row at a time", "MERGE INTO");
    assertThat(words("flushes")).contains("each batch holds one row");
  }

  @Test
  void aTransactionIsNeedlessOnlyWhereItsStepNeverWrites() {
    assertThat(words("reader"))
        .contains("GET /owners only reads, but sends 240 statements", "75% of all it sends");
    assertThat(
            Cli.run(
                    "advise",
                    "--from",
                    export,
                    "--app",
                    "reader",
                    "--where",
                    "jdbc=commit",
                    "-o",
                    "json")
                .fields("step"))
        .containsExactly("GET /owners");
  }

  @Test
  void metadataCallsSaveTheirTime() {
    assertThat(finding("storm")).containsEntry("saving_ms", 30 * 200);
    assertThat(words("widened"))
        .contains("getColumns", "a whole database", "getSearchStringEscape()");
  }

  private static Client job(String app) {
    APPS.add(new Workload(app, 18, Past.T0));
    return APPS.get(APPS.size() - 1).run("a", 0);
  }

  private static void serve(String app, Consumer<Client> request) {
    Client server = job(app);
    for (int users = 0; users < 8; users++) {
      Client user = server.fork().pause(7L * users);
      for (int i = 0; i < 10; i++) {
        request.accept(user);
      }
    }
  }

  private static void send(Client client, int times, String sql) {
    for (int i = 0; i < times; i++) {
      client.at(SITE, sql).rows(1).takes(50);
    }
  }

  private static void inTransaction(Client user, String sql) {
    user.key("jdbc", "setAutoCommit").at(SITE, "alter session set autocommit=false").takes(30);
    send(user.key("jdbc", null), 1, sql);
    user.key("jdbc", "commit").at(SITE, "commit").takes(30);
    user.key("jdbc", "setAutoCommit").at(SITE, "alter session set autocommit=true").takes(30);
  }

  private static void metadata(String app, int calls, String scope, int otherMillis) {
    Client job = job(app);
    job.at("Job.main:2", "copy into t").rows(900).takes(otherMillis);
    for (int i = 0; i < calls; i++) {
      job.key("jdbc", "getColumns")
          .at("Job.main:3 > Sync.inspect:9", "show columns " + scope)
          .takes(200);
    }
  }

  private static Map<String, Object> finding(String app) {
    return answer.rows().stream()
        .filter(row -> app.equals(row.get("app")) && !"keeps-awake".equals(row.get("kind")))
        .findFirst()
        .orElseThrow();
  }

  private static String words(String app) {
    return finding(app).get("evidence") + " " + finding(app).get("advice");
  }
}
