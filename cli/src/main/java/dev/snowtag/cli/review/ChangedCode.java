package dev.snowtag.cli.review;

import dev.snowtag.cli.outline.Member;
import dev.snowtag.cli.outline.Outline;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The methods of the base that a diff edits or removes, or whose constants it edits, as when their
 * SQL stands in a field.
 */
final class ChangedCode {
  /**
   * One source file.
   *
   * @param changed members of {@code before}
   */
  record File(String oldPath, String path, Outline before, Outline after, Set<Member> changed) {}

  private final Map<String, File> files = new LinkedHashMap<>();
  private final List<String> unread = new ArrayList<>();

  ChangedCode(Diff diff) {
    for (Diff.File file : diff.files()) {
      if (Outline.isSource(file.path()) && !file.before().isEmpty()) {
        add(file);
      }
    }
    Set<Member> followed = new HashSet<>();
    for (List<Member> next = constants(followed); !next.isEmpty(); next = constants(followed)) {
      follow(next, diff);
    }
  }

  List<File> files() {
    return files.values().stream().filter(file -> !file.changed.isEmpty()).toList();
  }

  /** The files that do not parse. */
  List<String> unread() {
    return unread;
  }

  private void add(Diff.File file) {
    Optional<Outline> before = Outline.of(file.oldPath(), file.before());
    Optional<Outline> after =
        file.after().equals(file.before()) ? before : Outline.of(file.path(), file.after());
    if (before.isEmpty() || after.isEmpty()) {
      unread.add(file.path());
      return;
    }
    Set<Member> changed = new HashSet<>(before.get().members());
    changed.removeIf(old -> after.get().members().stream().anyMatch(old::readsLike));
    files.put(
        file.oldPath(), new File(file.oldPath(), file.path(), before.get(), after.get(), changed));
  }

  /** The changed constants that are not yet among those given, to which they are added. */
  private List<Member> constants(Set<Member> followed) {
    List<Member> found = new ArrayList<>();
    for (File file : files.values()) {
      for (Member member : file.changed) {
        if (member.isConstant() && followed.add(member)) {
          found.add(member);
        }
      }
    }
    return found;
  }

  private void follow(List<Member> constants, Diff diff) {
    List<String> names = constants.stream().map(Member::name).distinct().toList();
    for (String path : diff.git().filesWith(names, diff.base())) {
      if (!path.endsWith(".java") || !Diff.matters(path) || unread.contains(path)) {
        continue;
      }
      String text = diff.git().text(diff.base(), path).orElse("");
      List<Member> visible = constants.stream().filter(it -> text.contains(className(it))).toList();
      if (!visible.isEmpty() && !files.containsKey(path)) {
        add(new Diff.File(path, path, text, text));
      }
      File file = files.get(path);
      if (file != null) {
        visible.forEach(constant -> markUsers(constant, file));
      }
    }
  }

  /** A file's own constant of that name hides the other, unless the class is named too. */
  private static void markUsers(Member constant, File file) {
    List<Member> members = file.before.members();
    boolean hidden =
        !members.contains(constant)
            && members.stream()
                .anyMatch(it -> it.isConstant() && it.name().equals(constant.name()));
    for (Member member : members) {
      List<String> tokens = member.tokens();
      for (int at = member.isConstant() ? 1 : 0; at < tokens.size(); at++) {
        if (tokens.get(at).equals(constant.name())) {
          String qualifier = at > 1 && tokens.get(at - 1).equals(".") ? tokens.get(at - 2) : "this";
          if (qualifier.equals("this") ? !hidden : qualifier.equals(className(constant))) {
            file.changed.add(member);
          }
        }
      }
    }
  }

  private static String className(Member member) {
    return member.owner().substring(member.owner().lastIndexOf('.') + 1);
  }
}
