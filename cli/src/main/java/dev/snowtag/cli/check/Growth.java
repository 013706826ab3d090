package dev.snowtag.cli.check;

import static java.util.stream.Collectors.partitioningBy;

import dev.snowtag.cli.facts.Frames;
import dev.snowtag.sqltext.Statements;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

  /** Only statements that agree in these can have one cause. */
  private record Scene(String step, @Nullable String outermostMethod, Object script) {}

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
    Map<Scene, List<Growth>> byScene = new HashMap<>();
    Map<Scene, List<Growth>> loopsByScene = new HashMap<>();
    Edits edits = new Edits(gone);
    List<Tally> inOrder =
        grown.stream()
            .sorted(
                Comparator.comparingLong((Tally it) -> -it.excess())
                    .thenComparing(Tally::commonest, Sent.ORDER))
            .toList();
    Map<Boolean, List<Tally>> byKind =
        inOrder.stream().collect(partitioningBy(it -> isBookkeeping(it.commonest())));
    for (boolean isBookkeeping : List.of(false, true)) {
      for (Tally tally : byKind.getOrDefault(isBookkeeping, List.of())) {
        Sent sent = tally.commonest();
        Scene scene = new Scene(sent.step(), outermostMethod(sent), script.apply(sent));
        Growth cause =
            (isBookkeeping ? byScene : loopsByScene)
                .getOrDefault(scene, List.of()).stream()
                    .filter(it -> isBookkeeping ? it.brings(sent) : it.repeats(tally))
                    .max(Comparator.comparingInt(it -> sharedFrames(it.path(), sent.frames())))
                    .orElseGet(Growth::new);
        cause.members.add(tally);
        if (tally.isNew) {
          edits.takeFormerOf(tally.entry).ifPresent(former -> cause.replaced.put(tally, former));
        }
        if (cause.members.size() == 1) {
          causes.add(cause);
          byScene.computeIfAbsent(scene, first -> new ArrayList<>()).add(cause);
          if (cause.isLoop()) {
            loopsByScene.computeIfAbsent(scene, first -> new ArrayList<>()).add(cause);
          }
        }
      }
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

  /** Whether a COMMIT or a setting of the session comes with these statements. */
  private boolean brings(Sent bookkeeping) {
    return !bookkeeping.step().equals(Entry.NO_STEP)
        || sharedFrames(path(), bookkeeping.frames()) > 0;
  }

  /** Whether this loop sends those queries too. */
  private boolean repeats(Tally tally) {
    Sent one = lead().commonest();
    Sent other = tally.commonest();
    boolean inRequest = !one.step().equals(Entry.NO_STEP);
    // One call to a repository sends other statements from turn to turn, by what it finds.
    boolean isOneCall = inRequest && one.frames().equals(other.frames());
    boolean keepsPace =
        tally.excess() >= 2
            && (sharedFrames(one.frames(), other.frames()) > 0
                || (inRequest && lead().excess() % tally.excess() == 0));
    return lead().worst.equals(tally.worst) && (isOneCall || keepsPace);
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
