package dev.snowtag.cli.queries;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.checkout.Checkout.Location;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.locks.Blocker;
import dev.snowtag.cli.output.Records;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A query's fields in JSON and CSV, the same for every command that lists queries. */
public final class QueryRecords {
  private static final List<String> TAG_FIELDS =
      List.of("app", "run", "scope", "caller", "via", "action", "action_id", "trace_id", "span_id");

  private QueryRecords() {}

  public static Records<Query> with(
      Function<Query, @Nullable Blocker> blockers, Optional<Checkout> checkout) {
    Function<Query, Optional<Blocker>> blocker =
        query -> Optional.ofNullable(blockers.apply(query));
    Records<Query> records = new Records<Query>().field("query_id", Query::id);
    TAG_FIELDS.forEach(key -> records.field(key, query -> query.tag().get(key)));
    return records
        .field("line", query -> query.place().lineNumber())
        .field("status", query -> query.outcome().word())
        .field("error_code", Query::errorCode)
        .field("error_message", Query::errorMessage)
        .field("start_time", query -> Instant.ofEpochMilli(query.startMs()))
        .field("elapsed_ms", Query::elapsedMs)
        .field("compile_ms", Query::compileMs)
        .field("queue_ms", Query::queueMs)
        .field("execution_ms", Query::executionMs)
        .field("rows", Query::rows)
        .field("bytes_scanned", Query::bytesScanned)
        .field("warehouse", Query::warehouse)
        .field("parent_query_id", Query::parentId)
        .field("parent_is_ambiguous", Query::ambiguous)
        .field("sql", Query::sql)
        .field("site", query -> query.place().site())
        .field("path", query -> query.tag().get("path"))
        .field("step", query -> query.tag().get("step"))
        .field("labels", Query::labels)
        .field("version", query -> query.tag().get("version"))
        .field("commit", query -> query.tag().get("commit"))
        .field("blocked_ms", Query::blockedMs)
        .field("blocked_by", query -> blocker.apply(query).map(Blocker::name).orElse(null))
        .field("blocker_query_id", query -> blocker.apply(query).map(Blocker::queryId).orElse(null))
        .field(
            "blocker_is_inferred",
            query -> blocker.apply(query).map(Blocker::isInferred).orElse(null))
        .field("inner_method", query -> query.origin().innerMethod())
        .field(
            "sql_file",
            query ->
                checkout
                    .flatMap(it -> it.sqlFile(query.origin().shape(), query.origin().innerMethod()))
                    .map(Location::toString)
                    .orElse(null))
        .field("step_id", query -> query.tag().get("step_id"))
        .field("jdbc", query -> query.tag().get("jdbc"))
        .field("library", query -> query.tag().get("library"))
        .field("jvm", query -> query.tag().get("jvm"))
        // As text, since many readers of JSON would round it.
        .field("session_id", query -> query.session() == null ? null : query.session().toString())
        .field("user", Query::user);
  }
}
