package dev.snowtag.cli.source.account;

import static dev.snowtag.cli.source.Sql.timestamp;

import dev.snowtag.cli.source.Period;
import java.time.Duration;
import java.util.Optional;

/** Finds the client of sessions, in a view that holds a year of logins. */
final class Sessions {
  private static final String VIEW = AccountViews.USAGE + "SESSIONS";

  /** Most sessions are younger than this. Only a pool's may be far older. */
  private static final Duration USUAL_AGE = Duration.ofDays(1);

  private static final String CLIENTS =
      """
      SELECT session_id::NUMBER(19) AS session_id, MAX(client_application_id) AS client,
        MAX(GET(TRY_PARSE_JSON(client_environment), 'APPLICATION')::VARCHAR) AS application
      FROM %s WHERE %s AND session_id IN (SELECT session_id FROM %s wanted) GROUP BY 1""";

  private Sessions() {}

  /** Older logins are searched only for sessions that the period's own lack, and by their IDs. */
  static Optional<String> clients(String sessions, AccountDatabase database, Period period) {
    if (!database.canRead(VIEW)) {
      return Optional.empty();
    }
    String since = timestamp(period.since().minus(USUAL_AGE));
    String inPeriod =
        "created_on >= %s AND created_on < %s".formatted(since, timestamp(period.until()));
    String recent = database.keep(CLIENTS.formatted(VIEW, inPeriod, sessions));
    return Optional.of(
        database.one(
            """
            SELECT MIN(w.session_id) AS least_id, MAX(w.session_id) AS greatest_id
            FROM %s w LEFT JOIN %s r ON r.session_id = w.session_id WHERE r.session_id IS NULL"""
                .formatted(sessions, recent),
            missing -> {
              if (missing.optionalNumber("least_id") == null) {
                return recent;
              }
              String older =
                  "created_on < %s AND session_id BETWEEN %s AND %s"
                      .formatted(since, missing.number("least_id"), missing.number("greatest_id"));
              return "(SELECT * FROM %s UNION ALL %s)"
                  .formatted(recent, CLIENTS.formatted(VIEW, older, sessions));
            }));
  }
}
