package dev.snowtag.cli.checkout;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A CODEOWNERS file, read as its host reads it. */
final class CodeOwners {
  /** GitHub looks in the first three, and GitLab in the last three, each in this order. */
  private static final List<String> FOLDERS = List.of(".github", "", "docs", ".gitlab");

  private static final Pattern SECTION = Pattern.compile("\\^?\\[([^]]+)](?:\\[\\d*])?(\\s.*)?");
  private static final Pattern ENTRY = Pattern.compile("(!?)((?:\\\\.|[^\\s\\\\])++)(.*)");
  private static final Pattern OWNER = Pattern.compile("[\\w.+%-]*@@?[\\w./-]*\\w");

  enum Host {
    GITHUB,
    GITLAB
  }

  private record Entry(PathPattern pattern, boolean excludes, List<String> owners) {}

  /** On GitHub there is only the unnamed one. */
  private final Collection<List<Entry>> sections;

  CodeOwners(List<String> lines, Host host) {
    Map<String, List<Entry>> named = new LinkedHashMap<>();
    String section = "";
    List<String> defaults = List.of();
    for (String line : lines) {
      Matcher heading = SECTION.matcher(line);
      Matcher entry = ENTRY.matcher(line);
      if (host == Host.GITLAB && heading.matches()) {
        section = heading.group(1).toLowerCase(Locale.ROOT);
        defaults = heading.group(2) == null ? List.of() : owners(heading.group(2));
      } else if (!line.startsWith("#") && entry.matches()) {
        boolean excludes = !entry.group(1).isEmpty();
        // GitLab has no comment after an entry: it reads the owners in one too.
        String rest = host == Host.GITHUB ? entry.group(3).split("\\s#", 2)[0] : entry.group(3);
        List<String> owners = owners(rest);
        if (host == Host.GITLAB || (!excludes && isOnlyOwners(rest))) {
          PathPattern pattern = new PathPattern(entry.group(2), host);
          named
              .computeIfAbsent(section, name -> new ArrayList<>())
              .add(new Entry(pattern, excludes, owners.isEmpty() ? defaults : owners));
        }
      }
    }
    sections = named.values();
  }

  static Optional<CodeOwners> in(Path root) {
    return FOLDERS.stream()
        .filter(folder -> Files.isRegularFile(root.resolve(folder).resolve("CODEOWNERS")))
        .findFirst()
        .map(folder -> read(root, folder));
  }

  /** The owners from the last matching entry of each section. */
  List<String> of(String path) {
    return sections.stream().flatMap(section -> ownersIn(section, path)).distinct().toList();
  }

  private static Stream<String> ownersIn(List<Entry> section, String path) {
    List<Entry> matching = section.stream().filter(entry -> entry.pattern.matches(path)).toList();
    return matching.isEmpty() || matching.stream().anyMatch(Entry::excludes)
        ? Stream.empty()
        : matching.get(matching.size() - 1).owners.stream();
  }

  private static CodeOwners read(Path root, String folder) {
    String text = SourceFiles.text(root.resolve(folder).resolve("CODEOWNERS"));
    List<String> lines = text.replace("\uFEFF", "").lines().map(String::strip).toList();
    boolean isGitLab =
        !folder.equals(".github")
            && (Stream.of(".gitlab", ".gitlab-ci.yml").map(root::resolve).anyMatch(Files::exists)
                || lines.stream().anyMatch(SECTION.asMatchPredicate()));
    return new CodeOwners(lines, isGitLab ? Host.GITLAB : Host.GITHUB);
  }

  private static List<String> owners(String text) {
    return OWNER.matcher(text).results().map(MatchResult::group).toList();
  }

  /** GitHub skips a line that has anything else after its pattern. */
  private static boolean isOnlyOwners(String text) {
    return OWNER.matcher(text).replaceAll("").isBlank();
  }
}
