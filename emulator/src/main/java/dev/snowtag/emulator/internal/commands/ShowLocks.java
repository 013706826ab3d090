package dev.snowtag.emulator.internal.commands;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Locks;
import dev.snowtag.emulator.internal.listing.ShowFilter;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SHOW LOCKS. Only ACCOUNTADMIN sees other users' locks, and their sessions. */
public final class ShowLocks implements CommandHandler {
  private static final List<Column> COLUMNS =
      Columns.of(
          """
          resource type transaction:INT transaction_started_on:TIMESTAMP_LTZ(3) status
          acquired_on:TIMESTAMP_LTZ(3) query_id session:INT
          """);

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    if (!cursor.accept("SHOW", "LOCKS")) {
      return null;
    }
    boolean isAdmin = execution.query().context().role().equals("ACCOUNTADMIN");
    boolean seesAll = cursor.accept("IN", "ACCOUNT") && isAdmin;
    cursor.expectEnd();
    String user = execution.session().user();
    int width = isAdmin ? COLUMNS.size() : COLUMNS.size() - 1;
    return ShowFilter.command(
        COLUMNS.subList(0, width),
        execution,
        () ->
            execution.account().locks().claims().stream()
                .filter(claim -> seesAll || claim.query().session().user().equals(user))
                .map(claim -> row(claim).subList(0, width)));
  }

  private static List<@Nullable Object> row(Locks.Claim claim) {
    return Row.of(
        claim.table().name().toString(),
        "PARTITIONS",
        claim.owner().id,
        claim.owner().started,
        claim.isHeld() ? "HOLDING" : "WAITING",
        claim.isHeld() ? claim.since() : null,
        claim.query().id(),
        claim.query().session().id());
  }
}
