package dev.snowtag.cli.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.cli.output.Failure;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the program {@code git} about a repository. Paths start at the repository's root. */
public final class Git {
  /** A tag is anybody's text, so nothing but a hash from it may reach git. */
  private static final Pattern HASH = Pattern.compile("\\p{XDigit}{7,64}");

  /**
   * A file that differs from a commit.
   *
   * @param before null for a new file
   * @param after null for a deleted one
   */
  public record Changed(@Nullable String before, @Nullable String after) {}

  private final Path root;

  private Git(Path root) {
    this.root = root;
  }

  /** Empty where the folder is not the top of a repository. */
  public static Optional<Git> at(Path root) {
    return Files.exists(root.resolve(".git")) ? Optional.of(new Git(root)) : Optional.empty();
  }

  /** Empty before the first commit, and on a machine that has no git. */
  public Optional<String> head() {
    try {
      return run("rev-parse", "--verify", "HEAD").map(String::strip);
    } catch (Failure noGit) {
      return Optional.empty();
    }
  }

  /** The commit at which this branch left a ref, so that others' later work is no change. */
  public String forkPoint(String ref) {
    String commit =
        run("rev-parse", "--verify", "--end-of-options", ref + "^{commit}")
            .orElseThrow(
                () ->
                    Failure.badInput(
                        "Git knows no commit, branch or tag \"%s\" in %s. Has it been fetched?"
                            .formatted(ref, root)));
    return run("merge-base", commit.strip(), "HEAD")
        .orElseThrow(
            () ->
                Failure.badInput(
                    ref
                        + " and HEAD share no commit. In a shallow clone, run git fetch --unshallow."))
        .strip();
  }

  /** How the files under a folder differ from a commit, whether or not they are committed. */
  public List<Changed> changesSince(String commit, String folder) {
    List<Changed> changes = new ArrayList<>();
    Iterator<String> fields =
        fields(require("diff", "--name-status", "-z", "-M", commit, "--", folder)).iterator();
    while (fields.hasNext()) {
      char status = fields.next().charAt(0);
      String path = fields.next();
      changes.add(
          switch (status) {
            case 'A' -> new Changed(null, path);
            case 'D' -> new Changed(path, null);
            case 'R' -> new Changed(path, fields.next());
            default -> new Changed(path, path);
          });
    }
    fields(require("ls-files", "--others", "--exclude-standard", "-z", "--", folder))
        .forEach(path -> changes.add(new Changed(null, path)));
    return changes;
  }

  /** Whether a tag's {@code commit} is in this repository. */
  public boolean has(@Nullable String commit) {
    return isHash(commit) && run("cat-file", "-e", commit + "^{commit}").isPresent();
  }

  private static boolean isHash(@Nullable String commit) {
    return commit != null && HASH.matcher(commit).matches();
  }

  /** A file as it was. Empty where git lacks the commit, or the commit lacks the file. */
  public Optional<String> text(@Nullable String commit, String path) {
    return isHash(commit) ? run("cat-file", "blob", commit + ":" + path) : Optional.empty();
  }

  /** Where a file's lines have gone since a commit. Empty as for {@link #text}. */
  public Optional<LineMap> linesSince(@Nullable String commit, String path) {
    return commit == null || text(commit, path).isEmpty()
        ? Optional.empty()
        : run(
                "diff",
                "-U0",
                "--inter-hunk-context=0",
                "--ignore-space-at-eol",
                "--text",
                "--no-color",
                "--no-ext-diff",
                "--no-textconv",
                commit,
                "--",
                path)
            .map(LineMap::new);
  }

  /** The files that had one of these words at a commit. */
  public List<String> filesWith(Collection<String> words, String commit) {
    List<String> arguments = new ArrayList<>(List.of("grep", "-lzwFI", "--no-color"));
    words.forEach(word -> arguments.add("-e" + word));
    arguments.addAll(List.of(commit, "--"));
    return fields(run(arguments.toArray(String[]::new)).orElse(""))
        .map(found -> found.substring(commit.length() + 1))
        .toList();
  }

  private static Stream<String> fields(String output) {
    return Stream.of(output.split("\0", -1)).filter(field -> !field.isEmpty());
  }

  private String require(String... arguments) {
    return run(arguments)
        .orElseThrow(() -> Failure.failed("git " + arguments[0] + " failed in " + root + "."));
  }

  /** What git printed, if it succeeded. */
  private Optional<String> run(String... arguments) {
    List<String> command =
        new ArrayList<>(List.of("git", "--literal-pathspecs", "-C", root.toString()));
    command.addAll(List.of(arguments));
    try {
      Process git = new ProcessBuilder(command).redirectError(Redirect.DISCARD).start();
      String output = new String(git.getInputStream().readAllBytes(), UTF_8);
      return git.onExit().join().exitValue() == 0 ? Optional.of(output) : Optional.empty();
    } catch (IOException e) {
      throw Failure.failed("Cannot run git", e);
    }
  }
}
