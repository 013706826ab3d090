package dev.snowtag.cli.doctor;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/**
 * A question that Snowflake's documentation leaves open, and the way to put it to an account.
 *
 * @param assumed what Snowtag relies on
 * @param remedy for an account on which that is not so
 */
record Probe(String name, Asking asking, String assumed, String remedy) {
  static final List<Probe> ALL =
      Stream.of(TagProbes.ALL, HistoryProbes.ALL, ValueProbes.ALL).flatMap(List::stream).toList();

  /** The statements that ask it. */
  interface Asking {
    Answer ask(ProbeSession session) throws SQLException, InterruptedException;
  }

  /** What the account did, in words of ours. */
  sealed interface Answer {}

  record Found(boolean asAssumed, String text) implements Answer {}

  record Unsettled(String why, String remedy) implements Answer {}

  /** Marks statements that make temporary objects. */
  static Asking inScratch(Asking asking) {
    return session ->
        session.inScratch()
            ? asking.ask(session)
            : new Unsettled("It needs temporary objects.", "Allow them with --scratch SCHEMA.");
  }

  /**
   * @param grant for a role that may not make the temporary objects
   */
  Check check(ProbeSession session, String grant) throws InterruptedException {
    try {
      session.reset();
      return judge(asking.ask(session));
    } catch (SQLException e) {
      return Errors.isRefusal(e) && session.inScratch()
          ? Check.unknown(name, Errors.describe(e), grant)
          : Errors.check(name, e, remedy);
    }
  }

  private Check judge(Answer answer) {
    if (answer instanceof Unsettled unsettled) {
      return Check.unknown(name, unsettled.why(), unsettled.remedy());
    }
    Found found = (Found) answer;
    return found.asAssumed()
        ? Check.ok(name, found.text())
        : Check.failed(name, found.text(), remedy);
  }
}
