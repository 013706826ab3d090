package dev.snowtag.emulator.internal.history;

import dev.snowtag.emulator.internal.listing.Resources;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.types.Relation;
import java.time.Duration;
import java.util.Properties;

/**
 * The ACCOUNT_USAGE views whose rows the emulator does not record. Snowflake shows rows only after
 * a lag, so until an account is that old they are rightly empty. From then on they are refused.
 */
final class LateViews {
  private LateViews() {}

  static Relation read(ObjectName name, Duration age) {
    Properties views = Resources.properties(LateViews.class, "late-views");
    String[] view = views.getProperty(name.name(), "").split(" ", 2);
    if (view.length == 1) {
      throw SqlError.unsupported(name.toString());
    } else if (age.toMinutes() >= Integer.parseInt(view[0])) {
      throw SqlError.unsupported(name + " after its lag of " + view[0] + " minutes");
    }
    return Relation.empty(Columns.of(view[1]));
  }
}
