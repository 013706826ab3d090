package dev.snowtag.cli.checkout;

import dev.snowtag.cli.git.Git;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.sqltext.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The folder that {@code --source} names: a repository, or a part of one. A site is written as
 * {@code package.Class.method:line}, with or without the line.
 */
public final class Checkout {
  private static final Pattern SITE = Pattern.compile("(.+)\\.([^.]+?)(?::(\\d{1,9}))?");
  private static final Pattern SPACES = Pattern.compile("\\s+");

  /** So much of a statement fits the first line of a string in the code. */
  private static final int START = 40;

  /**
   * Where a site stands.
   *
   * @param path from the repository's root, with forward slashes
   */
  public record Location(String path, @Nullable Integer line) {
    @Override
    public String toString() {
      return line == null ? path : path + ":" + line;
    }
  }

  /** A line as the file has it: it may hold control characters. */
  public record Line(int number, String text, boolean isSite) {}

  private final Path folder;
  private final Path root;
  private final SourceFiles files;
  private final Optional<CodeOwners> owners;
  private final Optional<String> commit;
  private @Nullable SqlIndex sql;

  /** The text of source files, by their paths, in lower case and without spaces. */
  private final Map<String, String> squeezed = new HashMap<>();

  private Checkout(Path folder, Path root) throws IOException {
    this.folder = folder;
    this.root = root;
    files = SourceFiles.under(folder);
    owners = CodeOwners.in(root);
    commit = Git.at(root).flatMap(Git::head);
  }

  public static Checkout open(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw Failure.badInput("--source needs a folder, and " + folder + " is none.");
    }
    try {
      Path real = folder.toRealPath();
      Path root = real;
      while (root != null && !Files.exists(root.resolve(".git"))) {
        root = root.getParent();
      }
      return new Checkout(real, root == null ? real : root);
    } catch (IOException e) {
      throw Failure.failed("Cannot read " + folder, e);
    }
  }

  /** Empty where the class is not in the checkout, or where two files could be meant. */
  public Optional<Location> locate(String site) {
    Matcher parts = SITE.matcher(site);
    if (!parts.matches()) {
      return Optional.empty();
    }
    Integer line = parts.group(3) == null ? null : Integer.valueOf(parts.group(3));
    return files
        .declaring(parts.group(1), parts.group(2))
        .map(file -> new Location(SourceFiles.slashed(root.relativize(file)), line));
  }

  /**
   * The place that a person should open: the statement in its SQL file, where the site only runs
   * that file, and else the site.
   *
   * @param innerMethod the mapper's method that the site called, if any
   */
  public Optional<Location> locate(
      @Nullable String site, Shape shape, @Nullable String innerMethod) {
    Optional<Location> code = site == null ? Optional.empty() : locate(site);
    return sqlFile(shape, innerMethod)
        .filter(file -> code.isEmpty() || !spellsOut(code.get(), shape))
        .or(() -> code);
  }

  /** The statement in a {@code .sql} file or a mapper, where its shape is found in one place. */
  public Optional<Location> sqlFile(Shape shape, @Nullable String innerMethod) {
    if (sql == null) {
      sql = new SqlIndex();
      for (Path file : files.sqlFiles()) {
        sql.add(pathOf(file), SourceFiles.text(file));
      }
    }
    return sql.find(shape, innerMethod);
  }

  /** Whether a string in the code starts as the statement does, so that a script only agrees. */
  private boolean spellsOut(Location code, Shape shape) {
    String start = shape.text().split("\\?", 2)[0];
    String text =
        squeezed.computeIfAbsent(
            code.path(),
            path -> withoutSpaces(SourceFiles.text(root.resolve(path)).replace("\"\"\"", "\"")));
    // The driver writes a COMMIT itself.
    return !shape.text().contains(" ")
        || text.contains('"' + withoutSpaces(start.substring(0, Math.min(start.length(), START))));
  }

  private static String withoutSpaces(String text) {
    return SPACES.matcher(text).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** The top of the repository, from which every location's path starts. */
  public Path root() {
    return root;
  }

  /** The folder that was named: the root, or a part of the repository. */
  public Path folder() {
    return folder;
  }

  /** A file's text, by its path from the root. It is empty for a missing file, and for a link. */
  public String text(String path) {
    Path file = root.resolve(path);
    return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) ? SourceFiles.text(file) : "";
  }

  /** The site's line, and up to {@code around} on each side; none if the file has no such line. */
  public List<Line> lines(Location location, int around) {
    Integer line = location.line();
    List<String> all = SourceFiles.text(root.resolve(location.path())).lines().toList();
    if (line == null || line < 1 || line > all.size()) {
      return List.of();
    }
    return IntStream.rangeClosed(Math.max(1, line - around), Math.min(all.size(), line + around))
        .mapToObj(number -> new Line(number, all.get(number - 1), number == line))
        .toList();
  }

  /** The file's owners, joined by spaces, so that a file with two is still charged once. */
  public Optional<String> owner(Location location) {
    return owners
        .map(rules -> String.join(" ", rules.of(location.path())))
        .filter(names -> !names.isEmpty());
  }

  /** For an answer that has no meaning without owners. */
  public void requireOwners() {
    if (owners.isEmpty()) {
      throw Failure.badInput(
          "%s has no CODEOWNERS file, at its top or in .github, .gitlab or docs.".formatted(root));
    }
  }

  /** A file's path from the repository's root. */
  public String pathOf(Path file) {
    return SourceFiles.slashed(root.relativize(file.toAbsolutePath().normalize()));
  }

  public Optional<String> commit() {
    return commit;
  }

  /** A warning, where the checkout is known to be another commit than the one in a tag. */
  public Optional<String> mismatch(@Nullable String tagged) {
    return commit
        .filter(head -> tagged != null && !head.startsWith(tagged.toLowerCase(Locale.ROOT)))
        .map(
            head ->
                "The checkout is at commit %.12s, but the job was built from %s: lines may have moved."
                    .formatted(head, tagged));
  }
}
