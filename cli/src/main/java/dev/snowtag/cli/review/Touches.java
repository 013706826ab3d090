package dev.snowtag.cli.review;

import dev.snowtag.cli.checkout.Checkout.Location;
import dev.snowtag.cli.checkout.SqlFile;
import dev.snowtag.cli.checkout.SqlStatement;
import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.git.Git;
import dev.snowtag.cli.outline.Member;
import dev.snowtag.cli.outline.Outline;
import dev.snowtag.cli.traffic.Traffic;
import dev.snowtag.cli.traffic.Use;
import dev.snowtag.sqltext.SqlTokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds production's queries that pass through a changed method, or send a changed statement. */
final class Touches {
  private record Version(@Nullable String commit, String path) {}

  private final Git git;
  private final Traffic traffic;
  private final Map<Version, Optional<Outline>> outlines = new HashMap<>();

  Touches(Git git, Traffic traffic) {
    this.git = git;
    this.traffic = traffic;
  }

  List<Finding> in(ChangedCode.File file) {
    List<Finding> findings = new ArrayList<>();
    for (String method : traffic.methods()) {
      List<Member> overloads = file.before().named(method);
      List<Member> changed = overloads.stream().filter(file.changed()::contains).toList();
      if (changed.isEmpty()) {
        continue;
      }
      Set<Use> uses = new LinkedHashSet<>();
      for (Traffic.Passage passage : traffic.through(method)) {
        if (reaches(passage, file, overloads, changed)) {
          uses.add(passage.use());
        }
      }
      if (!uses.isEmpty()) {
        findings.add(finding(file, method, changed.get(0), List.copyOf(uses)));
      }
    }
    return findings;
  }

  /** A tag names no parameters, so only the line tells overloads apart. */
  private boolean reaches(
      Traffic.Passage passage, ChangedCode.File file, List<Member> all, List<Member> changed) {
    Integer line = passage.line();
    // A path shows only the innermost of overloads that call each other.
    if (line == null
        || changed.size() == all.size()
        || changed.stream().anyMatch(it -> Collections.frequency(it.tokens(), it.name()) > 1)) {
      return true;
    }
    Optional<Outline> deployed =
        outlines.computeIfAbsent(
            new Version(passage.use().commit(), file.oldPath()),
            it -> git.text(it.commit, it.path).flatMap(text -> Outline.of(it.path, text)));
    return deployed.orElse(file.before()).named(passage.method()).stream()
        .filter(member -> member.contains(line))
        .findFirst()
        .flatMap(ran -> all.stream().filter(it -> sameParameters(it, ran)).findFirst())
        .map(changed::contains)
        .orElse(true);
  }

  private static boolean sameParameters(Member one, Member other) {
    return parameters(one).equals(parameters(other));
  }

  private static List<String> parameters(Member member) {
    return member.tokens().stream()
        .dropWhile(token -> !token.equals(member.name()))
        .takeWhile(token -> !token.equals("{") && !token.equals("="))
        .toList();
  }

  private static Finding finding(ChangedCode.File file, String method, Member old, List<Use> uses) {
    List<Member> now = file.after().named(method);
    Integer line =
        now.stream()
            .filter(member -> sameParameters(member, old))
            .findFirst()
            .or(() -> now.stream().findFirst())
            .map(Member::line)
            .orElse(null);
    String what = Frames.brief(method) + (line == null ? ", which is gone," : "");
    return Finding.of(
        Finding.Kind.TOUCHES,
        new Location(file.path(), line),
        method,
        uses,
        what + " is on the path of " + Senders.describe(uses) + ".");
  }

  /** For a {@code .sql} file or a mapper. A statement that only moved is not changed. */
  List<Finding> in(Diff.File file) {
    Map<List<String>, SqlStatement> gone = byTokens(SqlFile.read(file.oldPath(), file.before()));
    Map<List<String>, SqlStatement> come = byTokens(SqlFile.read(file.path(), file.after()));
    Set<List<String>> kept = new HashSet<>(gone.keySet());
    kept.retainAll(come.keySet());
    gone.keySet().removeAll(kept);
    come.keySet().removeAll(kept);
    Set<Use> uses = new LinkedHashSet<>();
    gone.values().forEach(statement -> uses.addAll(traffic.sending(statement)));
    if (uses.isEmpty()) {
      return List.of();
    }
    List<Use> found = List.copyOf(uses);
    Integer line = come.values().stream().findFirst().map(SqlStatement::line).orElse(null);
    return List.of(
        Finding.of(
            Finding.Kind.TOUCHES,
            new Location(file.path(), line),
            null,
            found,
            "The SQL that changes here was sent as " + Senders.describe(found) + "."));
  }

  private static Map<List<String>, SqlStatement> byTokens(List<SqlStatement> statements) {
    Map<List<String>, SqlStatement> found = new LinkedHashMap<>();
    for (SqlStatement statement : statements) {
      List<String> words = new ArrayList<>();
      for (SqlTokens tokens = new SqlTokens(statement.text()); !tokens.atEnd(); tokens.advance()) {
        words.add(tokens.isWord() ? tokens.word() : tokens.text().replace("\r", ""));
      }
      found.putIfAbsent(words, statement);
    }
    return found;
  }
}
