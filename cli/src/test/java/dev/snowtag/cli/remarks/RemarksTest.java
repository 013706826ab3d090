package dev.snowtag.cli.remarks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.snowtag.cli.checkout.Checkout;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemarksTest {
  private static final Remark.Rule RULE = new Remark.Rule("new", "New SQL", "Review it.");

  private final StringWriter out = new StringWriter();

  @Test
  void sarifPutsEachFindingOnALine(@TempDir Path root) throws IOException {
    Path file = Files.createDirectories(root.resolve("my app/src/com/acme")).resolve("Dao.java");
    Files.writeString(file, "package com.acme;\nclass Dao {}\n");
    Remarks answer =
        answer(
            finding("com.acme.Dao.find:2", "A {0} [b](1).", "select 1"),
            finding("org.other.Lib$Inner.run:7", "Elsewhere.", null),
            finding(null, "Too long.", null));

    Sarif.print(answer, Checkout.open(root), "queries.txt", new PrintWriter(out, true));

    JsonNode run = new ObjectMapper().readTree(out.toString()).at("/runs/0");
    assertThat(run.at("/tool/driver/rules")).hasSize(1);
    assertThat(run.at("/results/0/message/text").asText())
        .isEqualTo("com.acme.Dao.find:2: A {{0}} [b] (1).\nselect ?");
    assertThat(run.findValues("physicalLocation"))
        .map(it -> it.at("/artifactLocation/uri").asText() + ":" + it.at("/region/startLine"))
        .containsExactly(
            "my%20app/src/com/acme/Dao.java:2", "org/other/Lib.java:7", "queries.txt:1");
  }

  @Test
  void markdownKeepsHostileTextAsText() {
    Remark hostile = finding("a.B.`c`:1", "<img src=x> @all [x](http://y)\n# h", "select ```\n|");
    Markdown.print(answer(hostile), Optional.empty(), new PrintWriter(out, true));
    assertThat(out.toString())
        .contains("- **New SQL** at `` a.B.`c`:1 ``", "  ```` select ``` | ````")
        .contains("\\<img src=x\\> @\u2060all \\[x\\](http:\u2060//y) \\#\u2060 h");
  }

  @Test
  void markdownFitsAComment() {
    Remark big = finding("a.B.c:1", "word ".repeat(9000), "select ".repeat(9000));
    Remarks answer = answer(Collections.nCopies(500, big).toArray(Remark[]::new));
    Markdown.print(answer, Optional.empty(), new PrintWriter(out, true));
    assertThat(out.toString()).hasSizeLessThan(65_536).contains("And 470 more");
  }

  private static Remark finding(String site, String message, String sql) {
    return new Remark(RULE, Remark.Level.ERROR, site, message, sql);
  }

  private static Remarks answer(Remark... findings) {
    return new Remarks("check", "It does not pass.", List.of(findings), List.of());
  }
}
