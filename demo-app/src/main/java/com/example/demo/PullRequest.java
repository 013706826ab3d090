package com.example.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The scene that reviews a change to the billing job, in a repository of its own. */
final class PullRequest {
  private static final String CARTS = "src/main/java/com/example/carts/Carts.java";

  private PullRequest() {}

  /** The job's earlier runs stand for production. */
  static void review(Jvms jvms, ScratchSchema schema, String since)
      throws IOException, InterruptedException {
    Path root = Path.of("demo-app/target/review-" + schema.suffix());
    Path carts = root.resolve(CARTS);
    Files.createDirectories(carts.getParent());
    Files.copy(Path.of("demo-app", CARTS), carts);
    git(root, "init", "--quiet");
    git(root, "add", ".");
    git(root, "commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message", "Bill carts");

    Files.writeString(carts, Files.readString(carts).replace("select cents", "select amount"));
    Files.writeString(
        root.resolve("V2__amount.sql"), "alter table items rename column cents to amount;\n");
    jvms.cli("review", "--base", "HEAD", "--source", root.toString(), "--since", since);
  }

  private static void git(Path root, String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of("git", "-c", "user.name=demo", "-c", "user.email=demo@example.com"));
    command.addAll(List.of(arguments));
    if (new ProcessBuilder(command).directory(root.toFile()).inheritIO().start().waitFor() != 0) {
      throw new IOException("git " + arguments[0] + " failed");
    }
  }
}
