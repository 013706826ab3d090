package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReviewTest extends Shop {
  private List<String> review(String... fields) throws IOException {
    return run("review", "--base", "HEAD", "-o", "json").fields(fields);
  }

  @Test
  void aChangedMethodIsListedAndOneThatOnlyMovedIsNot() throws IOException {
    code.replace(OWNERS, "class Owners {", "// Moved.\nclass Owners {")
        .replace(OWNERS, "pets.byOwner(1);", "pets.byOwner(2);")
        .replace(
            OWNERS,
            "db.query(Sql.BY_NAME, name);",
            "db.query( /* By name. */ Sql.BY_NAME,\n name);")
        .replace(OWNERS, "unused() {}", "unused() { list(); }");

    assertThat(review("kind", "file", "line", "site", "step", "apps", "queries", "credits"))
        .containsExactly("touches " + OWNERS + " 5 shop.Owners.list GET /owners shop 40 0.4");
  }

  @Test
  void overloadsAreToldApartByTheLinesOfTheDeployedCommit() throws IOException {
    code.replace(OWNERS, "class Owners {", "\n\n\n\nclass Owners {").commit();
    code.replace(OWNERS, "select city from", "select town from");

    assertThat(review("line", "step", "queries")).containsExactly("17 GET /owners/{id} 1");
    assertThat(run("review", "--base", "HEAD").out()).doesNotContain("may be off");
    forgetCommits();
    assertThat(run("review", "--base", "HEAD").out()).contains("lines may be off");
  }

  @Test
  void aConstantAnAnnotationAndASqlFileCountAsTheirUsers() throws IOException {
    code.replace(SQL, "join pets", "left join pets")
        .replace(PETS, "select kind", "select *")
        .replace(NIGHTLY, " where day < '${day}'", "");

    assertThat(review("file", "line", "site", "queries"))
        .containsExactlyInAnyOrder(
            OWNERS + " 9 shop.Owners.find 20",
            PETS + " 5 shop.Pets.byOwner 20",
            NIGHTLY + " 2 null 1");
  }

  @Test
  void aDeletedFileIsListedAndLaterWorkOnTheBaseIsNot() throws IOException {
    code.git("checkout", "-qb", "target");
    code.replace(OWNERS, "pets.byOwner(1);", "").commit();
    code.git("checkout", "-q", deployed);
    Files.delete(code.root().resolve(PETS));

    assertThat(run("review", "--base", "target", "-o", "json").fields("file", "line", "queries"))
        .containsExactly(PETS + " null 20");
  }

  @Test
  void kotlinIsReadByItsIndentation() throws IOException {
    String file = "src/main/kotlin/Jobs.kt";
    code.write(file, "package shop\n\nfun a(\n  x: Int\n) {\n  one()\n}\n\nfun b() = two()\n")
        .commit();
    send("shop", "a", 30, "shop.Jobs.a:6", "select 1");
    send("shop", "b", 31, "shop.Jobs.b:9", "select 2");
    code.replace(file, "one()", "three()\n  one()");

    assertThat(review("site", "line")).containsExactly("shop.Jobs.a 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          alter table owners drop column city                           | crm.Sync.pull:3 shop.Owners.find:14
          ALTER TABLE IF EXISTS "OWNERS" DROP zip, "CITY"               | crm.Sync.pull:3 shop.Owners.find:14
          alter table pets rename column city to town                   | shop.Owners.find:10
          alter table other.public.owners rename to people              | shop.Owners.find:10 shop.Owners.find:14
          drop table if exists visits                                   | etl.Runner.run:9
          drop view totals                                              | null
          drop table scratch                                            |
          alter table owners drop column zip                            |
          alter table owners drop constraint city                       |
          drop table visits; create table visits (day date)             |
          alter table visits rename to v2; create view visits as select 1 |
          alter table owners drop city; alter table owners add city text |
          """)
  void aMigrationBreaksEachSiteThatUsesWhatItTakesAway(String migration, String sites)
      throws IOException {
    sendUntagged("select * from totals");
    for (int night = 40; night < 42; night++) {
      send("etl", "load", night, "etl.Load.run:1", "create table scratch as select 1");
      send("etl", "load", night, "etl.Load.run:2", "select * from scratch");
    }
    code.write("db/V2__change.sql", "-- The next step.\n" + migration + ";\n");
    code.write("db/U2__change.sql", "drop table pets;\n");

    assertThat(review("kind", "file", "line", "site"))
        .containsExactlyInAnyOrderElementsOf(
            sites == null
                ? List.of()
                : List.of(sites.split(" ", -1)).stream()
                    .map(site -> "breaks db/V2__change.sql 2 " + site)
                    .toList());
  }

  @Test
  void onlyABreakFailsTheCheck() throws IOException {
    code.replace(PETS, "select kind", "select *");
    assertThat(run("review", "--base", "HEAD", "--check").exitCode()).isZero();

    code.write(
        "db/changelog.xml",
        """
        <databaseChangeLog>
          <changeSet id="1">
            <dropColumn tableName="pets"><column name="kind"/></dropColumn>
            <rollback><dropTable tableName="owners"/></rollback>
          </changeSet>
        </databaseChangeLog>""");
    Cli review = run("review", "--base", "HEAD", "--check");

    assertThat(review.exitCode()).isEqualTo(4);
    assertThat(review.out())
        .contains("This change breaks 1 site.", "breaks db/changelog.xml:3")
        .contains("This drops the column KIND of PETS, which production still uses: 20 queries")
        .contains("They come from Owners.list:6.");
  }

  @Test
  void aFindingOfCheckIsMultipliedByThisServicesTraffic() throws IOException {
    Path changes =
        Files.writeString(
            folder.resolve("check.json"),
            """
            [{"change": "more", "step": "GET /owners", "site": "shop.Owners.list:6",
              "sql": "select kind from pets where owner = ?", "expected": 4, "actual": 29},
             {"change": "new", "step": "GET /vets", "site": "shop.Owners.unused:17", "actual": 1},
             {"change": "moved", "step": "GET /owners", "site": "shop.Owners.find:10", "expected": 1, "actual": 1}]""");

    assertThat(
            run("review", "--base", "HEAD", "--changes", changes, "-o", "json")
                .fields("kind", "line", "added_queries", "added_credits", "detail"))
        .containsExactly(
            "adds 6 500 5 GET /owners goes from 4 to 29 queries. At 2 requests a day, that is an"
                + " estimated 1,500 queries more, or about 15.00 credits, a month.",
            "adds 17 null null GET /vets goes from 0 to 1 query. Production did not run it in this"
                + " period, so there is no estimate.");
  }

  @Test
  void namesStayTextInMarkdownAndSarifHasTheLine() throws IOException {
    send("shop", "GET /<img src=x>/@all", 50, "shop.Owners.unused:17", "select 'secret' from t");
    code.replace(OWNERS, "unused() {}", "unused() { list(); }");

    assertThat(run("review", "--base", "HEAD", "-o", "markdown").succeeded().out())
        .contains("`shop.Owners.unused`", "\\<img src=x\\>")
        .doesNotContain("@all", "secret");
    assertThat(
            Cli.JSON
                .readTree(run("review", "--base", "HEAD", "-o", "sarif").succeeded().out())
                .at("/runs/0/results/0/locations/0/physicalLocation/region/startLine")
                .asInt())
        .isEqualTo(17);
  }

  @Test
  void mistakesAreNamed() throws IOException {
    Path table = Files.writeString(folder.resolve("check.txt"), "CHANGE  SITE");
    code.replace(OWNERS, "void list() {", "void list( {");

    assertThat(run("review", "--base", "HEAD").out()).contains(OWNERS + " does not parse");
    assertThat(run("review", "--base", "mian").err()).contains("no commit, branch or tag \"mian\"");
    assertThat(run("review", "--base=--output=x").exitCode()).isEqualTo(2);
    assertThat(run("review", "--base", "HEAD", "--changes", table).err()).contains("is no JSON");
    code = new Repository(folder);
    assertThat(run("review", "--base", "HEAD").err()).contains("is in no git checkout");
  }
}
