package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.util.function.Predicate;

/** DROP, for any kind of object that a name in a schema stands for. */
public final class DropCommand {
  private DropCommand() {}

  /**
   * Reads from after the kind's keywords to the statement's end.
   *
   * @param kind as messages have it, such as {@code Stage}
   * @param removal drops the object, and says whether there was one
   */
  public static Command parse(
      String kind, TokenCursor cursor, Execution execution, Predicate<ObjectName> removal) {
    boolean ifPresent = cursor.accept("IF", "EXISTS");
    ObjectName name = execution.qualifiedName(cursor);
    cursor.expectEnd();
    return execution
        .reply()
        .status(
            StatementType.DDL,
            "DROP",
            () ->
                removal.test(name)
                    ? Statuses.dropped(name)
                    : Statuses.missing(kind, name, ifPresent));
  }
}
