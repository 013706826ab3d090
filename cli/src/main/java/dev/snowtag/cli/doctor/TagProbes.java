package dev.snowtag.cli.doctor;

import static dev.snowtag.cli.doctor.ProbeSession.REQUEST_TAG;
import static dev.snowtag.cli.doctor.ProbeSession.SESSION_TAG;
import static dev.snowtag.cli.doctor.ProbeSession.SHOW_TAG;
import static dev.snowtag.cli.doctor.ProbeSession.setTag;
import static dev.snowtag.cli.doctor.ProbeSession.whose;

import dev.snowtag.cli.doctor.Probe.Answer;
import dev.snowtag.cli.doctor.Probe.Found;
import java.sql.SQLException;
import java.util.List;

/** What a request's tag, and the agent's look-up, do to a session. */
final class TagProbes {
  private static final String NEW_TAG = ProbeSession.tag("new");
  private static final int LIMIT = 2000;

  private static final String KEEP_SCRIPTS_UNTAGGED =
      "Run jobs that set their tag in this way with the agent's option enabled=false.";
  private static final String SKIP_THE_LOOK_UP =
      "Run jobs that give LAST_QUERY_ID a positive index with the agent's option existing=replace, which makes no look-up.";

  static final List<Probe> ALL =
      List.of(
          new Probe(
              "first-query",
              TagProbes::firstQuery,
              "The agent's look-up counts in LAST_QUERY_ID, so it moves positive indexes past it.",
              SKIP_THE_LOOK_UP),
          new Probe(
              "refused-query",
              TagProbes::refusedQuery,
              "A refused look-up counts too.",
              SKIP_THE_LOOK_UP),
          new Probe(
              "show-parameters",
              TagProbes::showParameters,
              "SHOW PARAMETERS may give either tag, so it goes untagged. The session keeps its own.",
              "A request's tag outlasts it here. Do not roll the agent out. " + Errors.REPORT),
          new Probe(
              "alter-session",
              TagProbes::alterSession,
              "A tagged ALTER SESSION may be undone, so it goes untagged.",
              "The agent would misjudge a job's own tag. Do not roll it out. " + Errors.REPORT),
          new Probe(
              "script-sets-tag",
              TagProbes::scriptSetsTag,
              "The tag that a script sets stays, so such a script is tagged.",
              KEEP_SCRIPTS_UNTAGGED),
          new Probe(
              "block-sets-tag",
              TagProbes::blockSetsTag,
              "The tag that a block sets stays, so such a block is tagged.",
              KEEP_SCRIPTS_UNTAGGED),
          new Probe(
              "tag-limit",
              TagProbes::tagLimit,
              "2,000 bytes fit, and no tag is longer.",
              "Long tags could fail a job's queries. Give the agent a short template, such as format={caller}. "
                  + Errors.REPORT),
          new Probe(
              "view-sees-tag",
              Probe.inScratch(TagProbes::viewSeesTag),
              "A view sees the request's tag, so a JVM that creates one on it keeps its own.",
              "Run jobs that read such a view with the agent's option enabled=false. "
                  + Errors.REPORT));

  private TagProbes() {}

  private static Answer firstQuery(ProbeSession session) throws SQLException {
    boolean first = session.send("SELECT LAST_QUERY_ID(1)").value().equals(session.firstId());
    return new Found(
        first,
        "LAST_QUERY_ID(1) is %sthe SHOW PARAMETERS with which the session began."
            .formatted(first ? "" : "not "));
  }

  private static Answer refusedQuery(ProbeSession session) throws SQLException {
    String before = session.send("SELECT 1").queryId();
    try {
      session.send("SELECT snowtag_doctor_expects_this_to_fail");
    } catch (SQLException expected) {
      // The refusal is what is counted.
    }
    boolean counts = session.send("SELECT LAST_QUERY_ID(-2)").value().equals(before);
    return new Found(
        counts,
        "A refused statement %s in LAST_QUERY_ID.".formatted(counts ? "counts" : "does not count"));
  }

  private static Answer showParameters(ProbeSession session) throws SQLException {
    String during = ProbeSession.shown(session.tagged(SHOW_TAG));
    String after = session.sessionTag();
    return new Found(
        after.equals(SESSION_TAG),
        "A tagged SHOW PARAMETERS gives %s, and the next one %s."
            .formatted(whose(during), whose(after)));
  }

  private static Answer alterSession(ProbeSession session) throws SQLException {
    session.tagged(setTag(NEW_TAG));
    boolean tagged = session.sessionTag().equals(NEW_TAG);
    session.reset();
    session.send(setTag(NEW_TAG));
    boolean untagged = session.sessionTag().equals(NEW_TAG);
    return new Found(
        untagged,
        "A tagged ALTER SESSION SET QUERY_TAG %s, and an untagged one %s."
            .formatted(tagged ? "holds" : "is undone", untagged ? "holds" : "is undone"));
  }

  private static Answer scriptSetsTag(ProbeSession session) throws SQLException {
    session.taggedScript(setTag(NEW_TAG), "SELECT 1");
    return keepsNewTag(session, "multi-statement request");
  }

  private static Answer blockSetsTag(ProbeSession session) throws SQLException {
    session.tagged("EXECUTE IMMEDIATE $$ BEGIN " + setTag(NEW_TAG) + "; END $$");
    return keepsNewTag(session, "scripting block");
  }

  private static Answer keepsNewTag(ProbeSession session, String request) throws SQLException {
    String after = session.sessionTag();
    boolean kept = after.equals(NEW_TAG);
    return new Found(
        kept,
        "After a tagged %s sets the tag, the session has %s."
            .formatted(request, kept ? "the new one" : whose(after)));
  }

  private static Answer tagLimit(ProbeSession session) {
    int room = LIMIT - ProbeSession.tag("").length();
    String emoji = "😀".repeat(room / 4) + "x".repeat(room % 4);
    if (!arrives(session, "x".repeat(room)) || !arrives(session, emoji)) {
      return new Found(false, "A tag of 2,000 bytes does not arrive whole.");
    } else if (arrives(session, "x".repeat(room + 1))) {
      return new Found(true, "A request's tag may have more than 2,000 characters.");
    }
    boolean characters = arrives(session, "é".repeat(room));
    return new Found(true, "A tag's limit is 2,000 " + (characters ? "characters." : "bytes."));
  }

  private static boolean arrives(ProbeSession session, String padding) {
    String tag = ProbeSession.tag(padding);
    try {
      return session.send("SELECT CURRENT_QUERY_TAG()", "QUERY_TAG", tag).value().equals(tag);
    } catch (SQLException refused) {
      return false;
    }
  }

  private static Answer viewSeesTag(ProbeSession session) throws SQLException {
    session.send("CREATE TEMPORARY VIEW snowtag_doctor_view AS SELECT CURRENT_QUERY_TAG() AS seen");
    String seen = session.tagged("SELECT seen FROM snowtag_doctor_view").value();
    // With the session's tag, the agent's care is merely needless.
    return new Found(
        seen.equals(REQUEST_TAG) || seen.equals(SESSION_TAG),
        "A view on CURRENT_QUERY_TAG() sees " + whose(seen) + ".");
  }
}
