package dev.snowtag.tagging;

import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.request.Outgoing;
import dev.snowtag.tagging.session.Failures;
import dev.snowtag.tagging.session.OwnStatement;
import dev.snowtag.tagging.session.SessionTag;
import dev.snowtag.tagging.session.TagEffect;
import java.sql.SQLException;

/** {@code children=session}: lends the session our tag, which statements inside a request get. */
final class ChildTags {
  private ChildTags() {}

  /** Returns whether the session may have the tag now. */
  static boolean lend(Outgoing request, String tag, Diagnostics diagnostics) {
    // An asynchronous request would still be running when the tag is put back.
    if (request.isDescribe()
        || request.isAsync()
        || request.session().restoreStatement() == null
        || !TagEffect.hasChildren(request.sql())) {
      return false;
    }
    try {
      OwnStatement.send(request.channel(), SessionTag.setStatement(tag), OwnStatement.deadline());
      return true;
    } catch (SQLException refused) {
      diagnostics.warn(
          "ALTER SESSION was refused, so statements inside a CALL or a multi-statement request go"
              + " untagged. Set children=none to stop trying.");
      return !Failures.wasAnswered(refused);
    }
  }

  static void takeBack(Outgoing request, Diagnostics diagnostics) {
    String restore = request.session().restoreStatement();
    try {
      if (restore != null) {
        OwnStatement.send(request.channel(), restore, OwnStatement.deadline());
      }
    } catch (SQLException refused) {
      diagnostics.warn(
          "The session's query tag could not be put back after a CALL or a multi-statement request."
              + " Set children=none to leave it alone.");
    }
  }
}
