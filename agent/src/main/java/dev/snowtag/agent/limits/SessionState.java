package dev.snowtag.agent.limits;

import dev.snowtag.sqltext.SqlTokens;
import dev.snowtag.tagging.limits.Transaction;
import org.jspecify.annotations.Nullable;

/** What limits need to know of a session, from the statements that it has sent. */
final class SessionState {
  final Transaction transaction = new Transaction();

  private volatile @Nullable Integer timeoutSeconds;

  /** What {@code ALTER SESSION} last made of the timeout: zero for none, null for no such thing. */
  @Nullable Integer timeoutSeconds() {
    return timeoutSeconds;
  }

  void follow(String sql, boolean isAutoCommit, boolean succeeded) {
    transaction.follow(sql, isAutoCommit, succeeded);
    SqlTokens tokens = new SqlTokens(sql);
    if (!succeeded || !tokens.take("alter") || !tokens.take("session")) {
      return;
    }
    for (; !tokens.atEnd(); tokens.advance()) {
      if (tokens.isName("statement_timeout_in_seconds")) {
        tokens.advance();
        boolean hasNumber = tokens.take("=") && tokens.word().matches("[0-9]{1,9}");
        timeoutSeconds = hasNumber ? Integer.parseInt(tokens.word()) : 0;
      }
    }
  }
}
