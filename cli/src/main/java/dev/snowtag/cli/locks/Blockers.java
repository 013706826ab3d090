package dev.snowtag.cli.locks;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Queries;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.facts.Question;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.source.Sql;
import dev.snowtag.cli.source.account.AccountSource;
import dev.snowtag.cli.source.account.LockViews;
import dev.snowtag.cli.source.account.LockViews.Wait;
import dev.snowtag.cli.tables.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the blockers of queries. Snowflake names them at once only to ACCOUNTADMIN and to their own
 * user, and to others three hours later. In between they are inferred: no other change to a table
 * can end while its lock is held, so the holder is the last one that got through.
 */
public final class Blockers {
  private static final String WAITED = "(status = 'blocked' OR blocked_ms > 0)";

  private record Taker(String queryId, long session) {}

  private final Map<String, Blocker> found = new HashMap<>();
  private final List<String> notes = new ArrayList<>();

  private Blockers() {}

  private static boolean waited(Query query) {
    Long blockedMs = query.blockedMs();
    return query.outcome() == Outcome.BLOCKED || (blockedMs != null && blockedMs > 0);
  }

  /** Only an account knows any. */
  public static Blockers of(History history, List<Query> queries) {
    Blockers blockers = new Blockers();
    List<Query> waiters = queries.stream().filter(Blockers::waited).toList();
    if (!waiters.isEmpty()) {
      AccountSource.behind(history.source()).ifPresent(account -> blockers.find(account, waiters));
    }
    return blockers;
  }

  /**
   * For a list of any length: looks for the selection's blockers at the first query that waited.
   */
  public static Function<Query, @Nullable Blocker> onDemand(History history, Selection selection) {
    if (AccountSource.behind(history.source()).isEmpty()) {
      return query -> null;
    } else if (!(history.source() instanceof AccountSource)) {
      // A local engine cannot answer a second question in the middle of the first.
      return among(history, selection)::of;
    }
    AtomicReference<@Nullable Blockers> all = new AtomicReference<>();
    return query -> {
      if (all.get() == null && waited(query)) {
        all.set(among(history, selection));
      }
      Blockers known = all.get();
      return known == null ? null : known.of(query);
    };
  }

  private static Blockers among(History history, Selection selection) {
    return of(history, new Queries(history, selection.where(WAITED)).list());
  }

  public @Nullable Blocker of(Query query) {
    return found.get(query.id());
  }

  /** What would make the answer certain, a sentence each. */
  public List<String> notes() {
    return notes;
  }

  private void find(AccountSource account, List<Query> waiters) {
    LockViews views = new LockViews(account);
    List<Query> waiting = waiters.stream().filter(it -> it.outcome() == Outcome.BLOCKED).toList();
    List<Query> past = waiters.stream().filter(it -> it.outcome() != Outcome.BLOCKED).toList();
    List<Wait> waits = new ArrayList<>(waiting.isEmpty() ? List.of() : views.now());
    if (!past.isEmpty()) {
      waits.addAll(views.past(list(past.stream().map(Query::id).toList())));
    }
    long oldestMs = Long.MAX_VALUE;
    for (Wait wait : waits) {
      found.put(wait.waiterId(), new Blocker(wait.resource(), wait.holderId(), null, false));
      oldestMs = Math.min(oldestMs, wait.heldSinceMs());
    }
    History history = new History(account.reaching(Instant.ofEpochMilli(oldestMs)));
    if (infer(history, waiting, Long.MAX_VALUE)) {
      notes.add(views.whyNotNow());
    }
    // Each past wait takes a pass over history, which is too dear for a list.
    if (past.size() == 1 && infer(history, past, past.get(0).startMs())) {
      notes.add(views.whyNotPast());
    }
    List<String> ids =
        found.values().stream().map(Blocker::queryId).filter(Objects::nonNull).toList();
    if (!ids.isEmpty()) {
      Map<String, Query> holders = new HashMap<>();
      new Queries(history, Selection.EVERYTHING.where("query_id IN (" + list(ids) + ")"))
          .forEach(query -> holders.put(query.id(), query));
      found.replaceAll((waiter, blocker) -> blocker.with(holders.get(blocker.queryId())));
    }
  }

  /** Returns whether any of the waiters needed it. */
  private boolean infer(History history, List<Query> waiters, long atMs) {
    Set<String> open =
        Set.copyOf(waiters.stream().map(Query::id).filter(id -> !found.containsKey(id)).toList());
    if (open.isEmpty()) {
      return false;
    }
    Map<TableName, Taker> takers = new HashMap<>();
    Map<String, TableName> wanted = new HashMap<>();
    history.forEach(
        Question.named("lock_takers").with("at_ms", atMs).withSql("waiters", list(open)),
        row -> {
          String id = row.text("query_id");
          String type = Objects.toString(row.optionalText("query_type"));
          long session = row.number("session_id");
          TableName table =
              TableName.lockedBy(
                  Objects.toString(row.optionalText("sql_start"), ""),
                  row.optionalText("database_name"),
                  row.optionalText("schema_name"));
          if (type.equals("COMMIT") || type.equals("ROLLBACK")) {
            takers.values().removeIf(taker -> taker.session == session);
          } else if (table != null && open.contains(id)) {
            wanted.put(id, table);
          } else if (table != null) {
            takers.put(table, new Taker(id, session));
          }
        });
    wanted.forEach(
        (id, table) -> {
          Taker taker = takers.get(table);
          if (taker != null) {
            found.put(id, new Blocker(table.toString(), taker.queryId, null, true));
          }
        });
    return true;
  }

  private static String list(Collection<String> ids) {
    return ids.stream().distinct().map(Sql::literal).collect(joining(", "));
  }
}
