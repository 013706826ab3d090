package dev.snowtag.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A git repository that a test fills. */
record Repository(Path root) {
  static Repository in(Path folder) throws IOException {
    Repository repository = new Repository(Files.createDirectories(folder));
    repository.git("init", "-q");
    return repository;
  }

  Repository write(String path, String text) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.writeString(root.resolve(path), text);
    return this;
  }

  Repository replace(String path, String old, String replacement) throws IOException {
    String text = Files.readString(root.resolve(path));
    assertThat(text).contains(old);
    return write(path, text.replace(old, replacement));
  }

  /** Commits everything, and gives the commit's hash. */
  String commit() {
    git("add", "-A");
    git("commit", "-q", "--no-gpg-sign", "--no-verify", "-m", "Change");
    return git("rev-parse", "HEAD").strip();
  }

  String git(String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of("git", "-c", "user.name=test", "-c", "user.email=test@example.com"));
    command.addAll(List.of(arguments));
    try {
      Process git =
          new ProcessBuilder(command).directory(root.toFile()).redirectErrorStream(true).start();
      String output = new String(git.getInputStream().readAllBytes(), UTF_8);
      assertThat(git.onExit().join().exitValue()).as(output).isZero();
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
