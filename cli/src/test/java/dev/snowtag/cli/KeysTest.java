package dev.snowtag.cli;

import static dev.snowtag.cli.Books.HOUR;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a key means, whoever wrote the tag and however. Each query costs one credit. */
class KeysTest {
  private static Books books;

  @BeforeAll
  static void history(@TempDir Path folder) {
    books = new Books(folder);
    List<String> tags =
        List.of(
            "{'team': 'finance', 'dry': True, 'dbt': {'model': 'orders'}}",
            "{team: \"finance\", \"dry\": FALSE,}",
            "{\"snowtag\":1,\"run\":\"r\",\"prior\":\"{'team': 'finance', 'dbt': {'model': 'orders'}}\"}",
            "{\"snowtag\":1,\"run\":\"r\",\"prior\":\"nightly\",\"step\":\"label\",\"snowtag_step\":\"host\"}",
            "{\"snowtag\":2,\"run\":\"future\",\"dbt.model\":\"flat\"}",
            "{\"team\":\"one\",\"team\":\"twice\"}",
            "nightly",
            "");
    for (int i = 0; i < tags.size(); i++) {
      books.add(
          Past.query("q" + i, i * HOUR, (i + 1) * HOUR)
              .with("QUERY_TAG", tags.get(i))
              .with("USER_NAME", "ANN"));
    }
  }

  @Test
  void tagsAreReadAsSnowflakeReadsThemInPriorToo() {
    assertThat(
            books
                .ask("cost", "--by", "team,dry,dbt.model,step")
                .fields("team", "dry", "dbt.model", "step", "credits"))
        .containsExactlyInAnyOrder(
            "finance true orders null 1",
            "finance false null null 1",
            "finance null orders null 1",
            "null null null label 1",
            "null null flat null 1",
            "null null null null 3");
  }

  @Test
  void queryTagIsTheJobsOwnTextWithOrWithoutTheAgent() {
    assertThat(books.ask("cost", "--by", "query_tag").fields("query_tag", "credits"))
        .containsExactly("nightly 2", "{\"team\":\"one\",\"team\":\"twice\"} 1", "null 5");
  }

  @Test
  void aUserAloneDoesNotMakeARowTaggedAndANewerFormatGetsANote() {
    Cli cost = books.ask("cost", "--by", "team,user_name");

    assertThat(cost.fields("kind", "team", "user_name"))
        .containsExactly("tagged finance ANN", "untagged null ANN");
    assertThat(cost.err()).contains("format 2, which is newer");
  }

  @Test
  void aMistypedKeyNamesThoseThatExist() {
    Cli cost = books.ask("cost", "--by", "taem");

    assertThat(cost.exitCode()).isEqualTo(2);
    assertThat(cost.err()).contains("\"taem\"", "team", "dry");
  }
}
