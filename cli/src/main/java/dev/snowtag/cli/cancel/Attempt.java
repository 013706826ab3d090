package dev.snowtag.cli.cancel;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.Sql;
import dev.snowtag.cli.source.account.AccountDatabase;
import java.util.Locale;
import java.util.Objects;

/**
 * How Snowflake answered the request to cancel one query.
 *
 * @param answer its own words
 */
record Attempt(Result result, String answer) {
  enum Result {
    CANCELLED,
    NOT_RUNNING,
    DENIED,
    FAILED
  }

  /** It throws nothing, so that one query's failure does not spare the others. */
  static Attempt on(String queryId, AccountDatabase account) {
    try {
      String answer =
          account.one(
              "SELECT SYSTEM$CANCEL_QUERY(" + Sql.literal(queryId) + ") AS answer",
              row -> row.text("answer"));
      return new Attempt(resultOf(answer.toLowerCase(Locale.ROOT)), answer);
    } catch (Failure failure) {
      return new Attempt(
          AccountDatabase.isDenial(failure) ? Result.DENIED : Result.FAILED,
          String.valueOf(Objects.requireNonNullElse(failure.getCause(), failure).getMessage()));
    }
  }

  /** Snowflake documents only the first answer, so one that is not known is never a success. */
  private static Result resultOf(String answer) {
    if (answer.endsWith("terminated.")) {
      return Result.CANCELLED;
    } else if (answer.contains("not currently executing")) {
      return Result.NOT_RUNNING;
    }
    return answer.contains("privilege") ? Result.DENIED : Result.FAILED;
  }
}
