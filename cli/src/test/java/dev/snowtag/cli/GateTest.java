package dev.snowtag.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.sqltext.SqlMask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The changes that a team makes between two runs of its tests, and what the check says of each. */
class GateTest {
  private static final String LIST = "GET /owners";
  private static final String OWNERS = "select * from owners where name like 'a%'";
  private static final String VISITS = "select * from visits where owner = 1";

  @TempDir private Path folder;
  private int runs;

  /** One JVM of tests, as the agent journals it. */
  private static final class Tests {
    final JournalFile journal;
    String test = "OwnersTest.lists:20";
    String step = "";
    boolean isTestStep;
    int units;

    Tests(JournalFile journal) {
      this.journal = journal;
    }

    Tests test(String frame) {
      test = frame;
      request(frame.substring(0, frame.indexOf(':')));
      isTestStep = true;
      return this;
    }

    Tests request(String route) {
      step = route;
      isTestStep = false;
      units++;
      return this;
    }

    Tests sends(String path, String sql) {
      String frames = path.isEmpty() ? test : test + " > " + path;
      String keys = "{\"step\":\"%s\",\"step_id\":\"%d\",".formatted(step, units);
      journal.query(
          frames,
          SqlMask.of(sql),
          "tag",
          step.isEmpty() ? journal.tag(frames) : journal.tag(frames).replace("{", keys),
          "main_path",
          path.isEmpty() ? "" : "a." + path,
          "test_step",
          isTestStep);
      return this;
    }

    Tests starts(String launcher, int session) {
      String tag = journal.tag(launcher + ":1").replaceAll(",\"path\":\"[^\"]*\"", "");
      journal.query(
          "A.b:1", "create table t (a int)", "tag", tag, "main_path", "", "session", session);
      return this;
    }

    /** As Spring Data sends a read. */
    Tests reads(String path, String sql) {
      return sends(path, "alter session set autocommit=false")
          .sends(path, sql)
          .sends(path, "commit")
          .sends(path, "alter session set autocommit=true");
    }

    Tests listsOwners(String method) {
      return request(LIST).reads("Owners.list:10 > Owners." + method + ":30", OWNERS);
    }
  }

  @Test
  void anUpdateWritesOneRequestsCountsAndNoTestCode() throws IOException {
    accept(
        tests -> {
          tests.test("OwnersTest.setUp:5").sends("", "create table owners (name text)");
          tests.sends("Owners.add:40", "insert into owners values ('a')");
          tests.listsOwners("page").listsOwners("page").sends("", VISITS);
        });

    assertThat(Files.readString(baseline()).replaceAll("(?m)^# [He].*\n", ""))
        .isEqualTo(
            """
            # snowtag baseline 2

            a.Owners.add
                 1  insert into owners values (?)  -- saw 1

            [GET /owners]
            (no caller)
                 1  select * from visits where owner = ?  -- saw 1

            a.Owners.page
                 2  alter session set autocommit=?  -- saw 2
                 1  commit  -- saw 1
                 1  select * from owners where name like ?  -- saw 1
            """);
  }

  @Test
  void oneMoreTestOfAnEndpointAndARenamedTestChangeNothing() {
    accept(
        tests ->
            tests.test("OwnersTest.a:1").sends("Db.wipe:2", "delete from t").listsOwners("page"));

    assertThat(
            changes(
                tests -> {
                  for (String test : List.of("OwnersTest.renamed:7", "MoreTest.b:9")) {
                    tests.test(test).sends("Db.wipe:2", "delete from t").sends("", "select 1");
                    tests.listsOwners("page");
                  }
                }))
        .isEmpty();
  }

  @Test
  void whatAFrameworkSendsAsItStartsIsCountedOnceForEachStart() {
    accept(tests -> tests.starts("booter.Maven.main", 1));

    assertThat(
            changes(tests -> tests.starts("worker.Gradle.main", 1).starts("worker.Gradle.main", 2)))
        .isEmpty();
    assertThat(
            changes(tests -> tests.starts("booter.Maven.main", 1).starts("booter.Maven.main", 1)))
        .containsExactly("more null 1 2");
  }

  @Test
  void aRenamedMethodHasMovedUnlessItSendsMore() {
    accept(tests -> tests.listsOwners("page").reads("Owners.list:11", VISITS));

    assertThat(changes(tests -> tests.listsOwners("find").reads("Owners.list:11", VISITS)))
        .containsExactlyInAnyOrder(
            "moved a.Owners.find:30 2 2",
            "moved a.Owners.find:30 1 1",
            "moved a.Owners.find:30 1 1");
    check().succeeded();
    assertThat(changes(tests -> tests.listsOwners("find").sends("Owners.find:30", OWNERS)))
        .contains("new a.Owners.find:30 4 5");
  }

  @Test
  void testsThatSendNoSqlPassAndABuildWithNoAgentDoesNot() throws IOException {
    assertThat(check().exitCode()).isNotZero();
    run(tests -> {});
    assertThat(check().succeeded().out()).contains("Run r0 passes, with 0 queries.");
    assertThat(check("another").exitCode()).isNotZero();

    accept(tests -> tests.listsOwners("page"));
    String accepted = Files.readString(baseline());
    run(tests -> {});
    check("r2", "--update").succeeded();
    assertThat(baseline()).hasContent(accepted);
  }

  @Test
  void aNewLoopIsOneFindingAtTheLoop() {
    accept(tests -> tests.listsOwners("page"));

    assertThat(
            changes(
                tests -> {
                  tests.listsOwners("page");
                  for (int owner = 0; owner < 5; owner++) {
                    tests.reads("Owners.list:12 > Visits.of:8", VISITS);
                    tests.sends("Owners.list:12 > Visits.of:8", "select * from pets where id = 1");
                  }
                  tests.listsOwners("page");
                }))
        .containsExactly("new a.Owners.list:12 4 29");
    assertThat(check().out()).contains("GET /owners: 4 → 29 queries.");
    assertThat(check("-o", "json").checked().fields("step")).containsExactly(LIST);
  }

  @Test
  void aLoopInAPrivateMethodWhoseTurnsSendDifferentSqlIsOneFindingToo() {
    accept(tests -> tests.listsOwners("page"));

    assertThat(
            changes(
                tests -> {
                  tests.listsOwners("page");
                  for (int owner = 0; owner < 5; owner++) {
                    String more = owner == 3 ? "select 1 from pets" : "select 1 from notes";
                    tests.reads("Owners.list:12 > Owners.fill:50", VISITS);
                    tests.sends("Owners.list:12 > Owners.fill:50", more);
                  }
                }))
        .containsExactly("new a.Owners.fill:50 4 29");
  }

  @Test
  void ofTwoLinesThatSendAQueryTheNewCallIsBlamed() {
    accept(tests -> tests.request(LIST).sends("Owners.show:10", OWNERS));

    assertThat(
            changes(
                tests ->
                    tests
                        .request(LIST)
                        .sends("Owners.show:10", OWNERS)
                        .sends("Owners.show:14", OWNERS)
                        .sends("Owners.show:14", "update owners set seen = true")))
        .containsExactly("new a.Owners.show:14 1 2", "more a.Owners.show:14 1 2");
  }

  @Test
  void anEditedQueryAddsNothingAndShowsWhatItWas() {
    accept(tests -> tests.listsOwners("page"));

    assertThat(
            changes(tests -> tests.request(LIST).reads("Owners.page:30", "select * from owners")))
        .containsExactly("new a.Owners.page:30 4 4", "gone a.Owners.page 1 0");
    assertThat(check().out()).contains("The baseline has: select * from owners where name like ?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          4 | create procedure p() as $$ begin delete from t where a = 'x'; end $$ | create procedure p() as $$ begin delete from t; end $$
          4 | execute immediate 'delete from t where a = 1'    | execute immediate 'drop table t'
          4 | create function f() language javascript as 'a()' | create function f() language javascript as 'b()'
          4 | delete from t where d < date'2020-01-01' and a   | delete from t where d < date'2020-01-01' or a
          4 | select a from t where b like'x%' limit 1         | select a from t where b like'x%'
          0 | select a from t where b like'x%' limit 1         | select a from t where b like 'y%' limit 2
          0 | select a,b from t where c in (1)                 | SELECT A, B FROM T WHERE C IN (1, 2);
          0 | create table stg_ONE (id int)                    | create table stg_OTHER (id int)
          0 | drop table "stg-ONE"                             | drop table "stg-OTHER"
          """)
  void sqlFailsOnlyWhereItsShapeChanges(int exitCode, String before, String after) {
    accept(tests -> tests.sends("Job.run:3", named(before, "ONE")));
    run(tests -> tests.sends("Job.run:3", named(after, "OTHER")));

    assertThat(check().exitCode()).isEqualTo(exitCode);
  }

  @Test
  void whatAScriptRunnerSendsIsOnTheLinesOfItsFiles() throws IOException {
    Files.writeString(folder.resolve("1.sql"), "commit work;\n\ndelete from t where day = ${day};");
    Files.writeString(folder.resolve("2.sql"), "-- Twice.\ninsert into t_&day select #{id};");
    accept(tests -> tests.sends("Runner.run:7", "commit work"));
    run(
        tests -> {
          for (int day = 1; day <= 2; day++) {
            tests.sends("Runner.run:7", "delete from t where day = " + day);
            tests.sends("Runner.run:7", "insert into t_monday select ?");
          }
        });

    assertThat(check("--source", folder).out()).contains("NEW     1.sql:3", "NEW     2.sql:2");
    assertThat(check("--source", folder, "-o", "json").checked().fields("sql_file"))
        .contains("1.sql:3", "2.sql:2");
    assertThat(
            Cli.JSON
                .readTree(check("--source", folder, "-o", "sarif").out())
                .findValuesAsText("uri"))
        .containsExactly("1.sql", "2.sql");
  }

  private static String named(String sql, String seed) {
    String id = UUID.nameUUIDFromBytes(seed.getBytes(UTF_8)).toString();
    return sql.replace("_" + seed, "_" + id.replace("-", "")).replace(seed, id);
  }

  private void run(Consumer<Tests> build) {
    JournalFile journal = new JournalFile(folder, "r" + runs, 60 * runs++);
    build.accept(new Tests(journal));
    journal.ends();
  }

  private void accept(Consumer<Tests> build) {
    run(build);
    check("--update").succeeded();
  }

  private List<String> changes(Consumer<Tests> build) {
    run(build);
    return check("-o", "json").checked().fields("change", "site", "expected", "actual");
  }

  private Path baseline() {
    return folder.resolve("queries.txt");
  }

  private Cli check(Object... more) {
    return Cli.run(
        Stream.concat(
                Stream.of("check", "--journal", folder, "--baseline", baseline()), Stream.of(more))
            .toArray());
  }
}
