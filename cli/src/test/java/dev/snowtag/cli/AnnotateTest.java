package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.git.Git;
import dev.snowtag.cli.git.LineMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AnnotateTest extends Shop {
  private List<String> annotate(String file) throws IOException {
    return run("annotate", file, "-o", "json").fields("line", "queries", "elapsed_ms", "credits");
  }

  @Test
  void aLineCountsEveryQueryWhosePathPassesThroughIt() throws IOException {
    assertThat(annotate(OWNERS))
        .containsExactly(
            "5 20 720000 0.2", "6 20 720000 0.2", "10 20 720000 0.2", "14 1 36000 0.01");
    assertThat(annotate(PETS)).containsExactly("5 20 720000 0.2");
    assertThat(annotate(NIGHTLY)).containsExactly("2 1 36000 0.01");
    assertThat(run("annotate", OWNERS).out())
        .contains(
            """
            QUERIES     TIME  CREDITS  LINE
                                          1  package shop;
            """,
            "\n     20  12m 00s    0.200     5      find(\"a\");\n");
  }

  @Test
  void anInheritedMethodOfARepositoryIsOnNoLine() throws IOException {
    send(
        "shop",
        "POST /pets",
        30,
        "shop.Owners.unused:17 > Pets.save",
        "insert into pets values (?)");

    assertThat(annotate(PETS)).hasSize(1);
    assertThat(run("annotate", PETS).out())
        .contains("1 query came from methods that the file does not declare");
  }

  @Test
  void linesFollowTheEditsSinceTheDeployedCommit() throws IOException {
    code.replace(OWNERS, "class Owners {", "// One more line.\nclass Owners {").commit();
    code.replace(OWNERS, "    pets.byOwner(1);\n", "")
        .replace(OWNERS, "select city", "select town");

    assertThat(run("annotate", OWNERS, "-o", "json").fields("line"))
        .containsExactly("6", "10", "14");
    assertThat(run("annotate", OWNERS).out())
        .contains("20 queries came from lines that the file no longer has.");
    forgetCommits();
    assertThat(run("annotate", OWNERS).out()).contains("Lines may be off for 41 queries");
  }

  @Test
  void everyLineThatRandomEditsKeepIsFollowed() throws IOException {
    List<String> before = IntStream.rangeClosed(1, 40).mapToObj(line -> "line " + line).toList();
    String commit = code.write("a.txt", String.join("\n", before) + "\n").commit();
    Random random = new Random(28);
    for (int round = 0; round < 20; round++) {
      List<String> after = new ArrayList<>(before);
      for (int edit = 0; edit < 12; edit++) {
        after.remove(random.nextInt(after.size()));
        after.add(random.nextInt(after.size() + 1), "@@ -1 +1 @@ " + edit);
      }
      code.write("a.txt", String.join("\n", after) + "\n");
      LineMap lines = Git.at(code.root()).orElseThrow().linesSince(commit, "a.txt").orElseThrow();

      for (String line : before.stream().filter(after::contains).toList()) {
        assertThat(lines.follow(before.indexOf(line) + 1)).hasValue(after.indexOf(line) + 1);
      }
    }
  }

  @Test
  void aFileThatIsMissingOrThatNoQueryNamesIsNamed() throws IOException {
    Cli unused = run("annotate", SQL);

    assertThat(unused.exitCode()).isEqualTo(3);
    assertThat(unused.err()).contains("No query's path passes through " + SQL);
    assertThat(run("annotate", "Nope.java").err()).contains("There is no file Nope.java");
    assertThat(run("annotate", folder.resolve("history.csv")).err()).contains("is not in");
  }
}
