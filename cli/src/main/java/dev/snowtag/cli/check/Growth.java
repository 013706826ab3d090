package dev.snowtag.cli.check;

import dev.snowtag.cli.facts.Frames;
import dev.snowtag.sqltext.Statements;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The entries that one edit of the code made grow: a statement, the others in its loop, and those
 * that start and end their transactions.
 */
final class Growth {
  private static final Set<String> BOOKKEEPING = Set.of("BEGIN", "COMMIT", "ROLLBACK", "USE");

  /** The one that grew most comes first. */
  private final List<Tally> members = new ArrayList<>();

  /** For each member that is an edit of other SQL, the entry that is gone. */
  private final Map<Tally, Entry> replaced = new HashMap<>();

  private Growth() {}

  /**
   * @param script the place of a query in a script, if any; a script's statements are never a loop
   */
  static List<Growth> of(List<Tally> grown, List<Tally> gone, Function<Sent, ?> script) {
    List<Growth> causes = new ArrayList<>();
    List<Tally> unclaimed = new ArrayList<>(gone);
    List<Tally> inOrder =
        grown.stream()
            .sorted(
                Comparator.comparing((Tally it) -> isBookkeeping(it.commonest()))
                    .thenComparingLong(it -> -it.excess())
                    .thenComparing(Tally::commonest, Sent.ORDER))
            .toList();
    for (Tally tally : inOrder) {
      Optional<Tally> edited = tally.isNew ? editOf(tally, unclaimed) : Optional.empty();
      edited.ifPresent(unclaimed::remove);
      Growth cause =
          causes.stream()
              .filter(it -> it.explains(tally, script))
              .max(
                  Comparator.comparingInt(
                      it -> sharedFrames(it.path(), tally.commonest().frames())))
              .orElseGet(Growth::new);
      if (cause.members.isEmpty()) {
        causes.add(cause);
      }
      cause.members.add(tally);
      edited.ifPresent(it -> cause.replaced.put(tally, it.entry));
    }
    return causes;
  }

  Tally lead() {
    return members.get(0);
  }

  List<Tally> companions() {
    return members.subList(1, members.size());
  }

  Optional<Entry> replaced() {
    return Optional.ofNullable(replaced.get(lead()));
  }

  long allowed() {
    return members.stream().mapToLong(tally -> tally.entry.allowed()).sum();
  }

  /** How many of its queries only take the place of those that are gone. */
  long replacing() {
    return members.stream().mapToLong(this::replacing).sum();
  }

  private long replacing(Tally member) {
    Entry gone = replaced.get(member);
    return gone == null ? 0 : Math.min(gone.allowed(), member.count);
  }

  private boolean isLoop() {
    return lead().excess() - replacing(lead()) >= 2;
  }

  long added() {
    return members.stream().mapToLong(Tally::excess).sum() - replacing();
  }

  boolean sharesRequestWith(Growth other) {
    return lead().worst.equals(other.lead().worst)
        && lead().entry.step().equals(other.lead().entry.step());
  }

  /**
   * The likeliest line of a request's loop, where that is further out than the site. A loop runs
   * over what an earlier query read, so it is in the innermost class that sent such a query too.
   */
  @Nullable String loop() {
    Sent repeated = lead().commonest();
    if (repeated.step().equals(Entry.NO_STEP) || !isLoop()) {
      return null;
    }
    List<String> path = path();
    int depth = -1;
    for (Sent other : lead().worst.counts().keySet()) {
      int shared = sharedFrames(path, other.frames());
      if (!isBookkeeping(other)
          && members.stream().noneMatch(member -> member.senders.contains(other))
          && shared < Math.min(path.size(), other.frames().size())
          && Frames.method(path.get(shared)).equals(Frames.method(other.frames().get(shared)))) {
        depth = Math.max(depth, shared);
      }
    }
    while (depth >= 0
        && depth + 1 < path.size()
        && classOf(path.get(depth)).equals(classOf(path.get(depth + 1)))) {
      depth++;
    }
    return depth < 0 || depth >= path.indexOf(repeated.site()) ? null : path.get(depth);
  }

  private boolean explains(Tally tally, Function<Sent, ?> script) {
    Sent one = lead().commonest();
    Sent other = tally.commonest();
    if (!one.step().equals(other.step())
        || !Objects.equals(outermostMethod(one), outermostMethod(other))
        || !Objects.equals(script.apply(one), script.apply(other))) {
      return false;
    } else if (isBookkeeping(other)) {
      return !one.step().equals(Entry.NO_STEP) || sharedFrames(one.frames(), other.frames()) > 0;
    }
    boolean inRequest = !one.step().equals(Entry.NO_STEP);
    // One call to a repository sends other statements from turn to turn, by what it finds.
    boolean isOneCall = inRequest && one.frames().equals(other.frames());
    boolean keepsPace =
        tally.excess() >= 2
            && (sharedFrames(one.frames(), other.frames()) > 0
                || (inRequest && lead().excess() % tally.excess() == 0));
    return isLoop() && lead().worst.equals(tally.worst) && (isOneCall || keepsPace);
  }

  /** Of the entries that are gone, the one most like this: of its method and verb, or its SQL. */
  private static Optional<Tally> editOf(Tally tally, List<Tally> gone) {
    Entry now = tally.entry;
    return gone.stream()
        .filter(it -> it.entry.step().equals(now.step()))
        .filter(it -> it.entry.method().equals(now.method()) || it.entry.sql().equals(now.sql()))
        .filter(it -> Statements.verb(it.entry.sql()).equals(Statements.verb(now.sql())))
        .max(Comparator.comparingLong(it -> sharedWords(it.entry.sql(), now.sql())));
  }

  private static long sharedWords(String one, String other) {
    Set<String> words = Set.copyOf(List.of(one.split("\\W+", -1)));
    return List.of(other.split("\\W+", -1)).stream().distinct().filter(words::contains).count();
  }

  private List<String> path() {
    return lead().commonest().frames();
  }

  private static boolean isBookkeeping(Sent sent) {
    String sql = sent.shape().text();
    return BOOKKEEPING.contains(Statements.verb(sql))
        || sql.toLowerCase(Locale.ROOT).startsWith("alter session");
  }

  private static @Nullable String outermostMethod(Sent sent) {
    return sent.frames().isEmpty() ? null : Frames.method(sent.frames().get(0));
  }

  private static String classOf(String frame) {
    return frame.substring(0, frame.lastIndexOf('.') + 1);
  }

  private static int sharedFrames(List<String> one, List<String> other) {
    int shared = 0;
    while (shared < Math.min(one.size(), other.size())
        && one.get(shared).equals(other.get(shared))) {
      shared++;
    }
    return shared;
  }
}
