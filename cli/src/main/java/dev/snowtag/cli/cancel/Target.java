package dev.snowtag.cli.cancel;

import dev.snowtag.cli.cancel.Attempt.Result;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.source.account.Grants;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A query that the user wants stopped.
 *
 * @param query null for an ID that the role does not see in history
 * @param attempt null without {@code --yes}
 */
record Target(String id, @Nullable Query query, @Nullable Attempt attempt) {
  /** The user under which Snowflake runs a task. */
  private static final String TASKS = "SYSTEM";

  boolean is(Result result) {
    return attempt != null && attempt.result() == result;
  }

  <T> @Nullable T of(Function<Query, @Nullable T> part) {
    return query == null ? null : part.apply(query);
  }

  String state() {
    if (attempt == null) {
      return query == null ? "unknown" : query.outcome().isInProgress() ? "would stop" : "ended";
    }
    return switch (attempt.result()) {
      case CANCELLED -> "cancelled";
      case NOT_RUNNING -> query == null ? "unknown" : "ended";
      case DENIED, FAILED -> "NOT STOPPED";
    };
  }

  ExitCode exitCode() {
    if (is(Result.DENIED) || is(Result.FAILED)) {
      return ExitCode.FAILED;
    }
    return query == null && !is(Result.CANCELLED) ? ExitCode.NOT_FOUND : ExitCode.OK;
  }

  /** Why it is not stopped, where the user can do something about that. */
  Optional<String> problem(Grants own) {
    if (is(Result.DENIED)) {
      return Optional.of("This role may not cancel " + id + ". " + wayOut(own));
    } else if (attempt != null && is(Result.FAILED)) {
      return Optional.of("Snowflake did not cancel " + id + ": " + attempt.answer());
    } else if (exitCode() == ExitCode.NOT_FOUND) {
      return Optional.of(
          attempt == null
              ? id
                  + " is not among the recent queries that this role may see. --yes tries it anyway."
              : "No query with the ID " + id + " is running.");
    }
    return Optional.empty();
  }

  private String wayOut(Grants own) {
    if (TASKS.equals(of(Query::user))) {
      return "A task runs it. Ask for: " + own.onTask("OPERATE");
    } else if (query != null && query.warehouse() == null) {
      return "It has no warehouse, so ask its user, " + query.user() + ", or an ACCOUNTADMIN.";
    }
    return "Ask for: " + new Grants(own.role(), of(Query::warehouse)).onWarehouse("OPERATE");
  }
}
