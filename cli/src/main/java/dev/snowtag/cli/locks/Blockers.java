package dev.snowtag.cli.locks;

import dev.snowtag.cli.facts.Fact;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Queries;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.source.HistorySource;
import dev.snowtag.cli.source.Locks;
import dev.snowtag.cli.source.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the blockers of queries. Snowflake names them at once only to ACCOUNTADMIN and to their own
 * user, and to others three hours later. Where it does not, {@link LockOrder} infers them. A holder
 * may be any user's query, so history is read once more: ask for all waiters at once.
 */
public final class Blockers {
  private final Map<String, Blocker> found = new HashMap<>();
  private final List<String> notes = new ArrayList<>();

  /**
   * Looks for the blockers of the queries with these IDs.
   *
   * @param waiting those that are still blocked
   * @param past those whose wait is over
   */
  private Blockers(History history, List<String> waiting, List<String> past) {
    if (waiting.isEmpty() && past.isEmpty()) {
      return;
    }
    HistorySource source = history.source().remote();
    Locks locks = source.locks().orElse(null);
    List<Locks.Wait> waits = new ArrayList<>();
    if (locks != null) {
      waits.addAll(waiting.isEmpty() ? List.of() : locks.now());
      waits.addAll(past.isEmpty() ? List.of() : locks.past(list(past)));
    }
    long oldestMs = Long.MAX_VALUE;
    for (Locks.Wait wait : waits) {
      found.put(wait.waiterId(), new Blocker(wait.resource(), wait.holderId(), null, false));
      oldestMs = Math.min(oldestMs, wait.heldSinceMs());
    }
    if (locks != null && !found.keySet().containsAll(waiting)) {
      notes.add(locks.whyNotNow());
    }
    if (locks != null && !found.keySet().containsAll(past)) {
      notes.add(locks.whyNotPast());
    }
    Facts everyones =
        new History(source.reaching(Instant.ofEpochMilli(oldestMs)))
            .facts(Selection.EVERYTHING, Queries.NEEDS.and(Fact.TRANSACTION_ID));
    List<String> unnamed =
        Stream.concat(waiting.stream(), past.stream())
            .filter(id -> !found.containsKey(id))
            .toList();
    if (!unnamed.isEmpty()) {
      found.putAll(LockOrder.infer(everyones, list(unnamed)));
    }
    addHolders(everyones);
  }

  /** For those of these queries that waited. */
  public static Blockers of(History history, List<Query> queries) {
    List<String> waiting = new ArrayList<>();
    List<String> past = new ArrayList<>();
    for (Query query : queries) {
      Long blockedMs = query.blockedMs();
      if (query.outcome() == Outcome.BLOCKED) {
        waiting.add(query.id());
      } else if (blockedMs != null && blockedMs > 0) {
        past.add(query.id());
      }
    }
    return new Blockers(history, waiting, past);
  }

  /** For all the selected queries that waited. This needs {@link Fact#BLOCKED_MS}. */
  public static Blockers among(Facts facts) {
    List<String> waiting = new ArrayList<>();
    List<String> past = new ArrayList<>();
    facts.forEach(
        "SELECT query_id, status FROM facts WHERE status = 'blocked' OR blocked_ms > 0",
        row -> (row.text("status").equals("blocked") ? waiting : past).add(row.text("query_id")));
    return new Blockers(facts.history(), waiting, past);
  }

  /** For queries whose wait is over. */
  public static Blockers ofPast(History history, List<String> queryIds) {
    return new Blockers(history, List.of(), queryIds);
  }

  public @Nullable Blocker of(Query query) {
    return of(query.id());
  }

  /** Null where the query did not wait, or the source does not show for whom. */
  public @Nullable Blocker of(String queryId) {
    return found.get(queryId);
  }

  /** What would make the answer certain, a sentence each. */
  public List<String> notes() {
    return notes;
  }

  private void addHolders(Facts everyones) {
    List<String> ids =
        found.values().stream().map(Blocker::queryId).filter(Objects::nonNull).toList();
    if (!ids.isEmpty()) {
      Map<String, Query> holders = new HashMap<>();
      Queries queries =
          new Queries(
              everyones.about(Selection.EVERYTHING.where("query_id IN (" + list(ids) + ")")));
      queries.includeEarlier();
      queries.forEach(query -> holders.put(query.id(), query));
      found.replaceAll((waiter, blocker) -> blocker.with(holders.get(blocker.queryId())));
    }
  }

  /** A subquery, since Snowflake limits the length of a list. */
  private static String list(Collection<String> ids) {
    return "SELECT value FROM TABLE(SPLIT_TO_TABLE(%s, CHR(10)))"
        .formatted(Sql.literal(String.join("\n", ids)));
  }
}
