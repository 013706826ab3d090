package dev.snowtag.cli;

import dev.snowtag.cli.internal.ExitCode;
import dev.snowtag.cli.internal.analysis.Outcome;
import dev.snowtag.cli.internal.analysis.Queries;
import dev.snowtag.cli.internal.analysis.Query;
import dev.snowtag.cli.internal.facts.History;
import dev.snowtag.cli.internal.facts.Selection;
import dev.snowtag.cli.internal.output.Records;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command whose answer is a list of queries. */
abstract class QueryListCommand extends TabularCommand {
  /** Enough to fill a wide line, even where the text starts with much indentation. */
  private static final int SQL_IN_TABLE = 2000;

  private static final List<String> TAG_FIELDS =
      List.of("app", "run", "scope", "caller", "via", "action", "action_id", "trace_id", "span_id");

  @Option(
      names = "--full",
      order = 1,
      description = "Show every query, with its ID and its whole SQL.")
  private boolean full;

  @Option(
      names = "--check",
      order = 2,
      description = "Exit with 4 unless each query has ended well, or was retried with success.")
  private boolean check;

  final Queries queries(History history, Selection selection) {
    Queries queries = new Queries(history, selection);
    if (forPeople() && !full) {
      queries.cutSqlAt(SQL_IN_TABLE);
    }
    return queries;
  }

  /** Each change of {@code section} starts a heading. */
  final Answer answer(
      String title, List<Query> queries, Function<Query, @Nullable String> section) {
    if (queries.stream().anyMatch(Query::ambiguous)) {
      notes.add(
          0,
          "A ? marks a statement whose parent is ambiguous: two requests were open in its session.");
    }
    QueryTable table = new QueryTable(queries, section, full);
    return () -> {
      print(queries, records(), screen -> table.print(title, options.zone(), screen));
      return check && !Outcome.ofRun(queries).passesCheck() ? ExitCode.CHECK_FAILED : ExitCode.OK;
    };
  }

  private static Records<Query> records() {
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
        .field("labels", Query::labels);
  }
}
