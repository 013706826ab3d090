package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.sql.catalog.Relocation;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import java.util.function.Predicate;

/** Hears of what happens in an account. */
public non-sealed interface AccountListener extends Extension {
  /** A query is about to be parsed. Throwing a {@link SqlError} refuses it. */
  default void queryStarted(Query query) {}

  /** A query has its outcome, which its client is yet to see. */
  default void queryEnded(Query query) {}

  /** A schema or database is gone, and with it the objects whose qualified names match. */
  default void dropped(Predicate<ObjectName> inside) {}

  /**
   * Databases or schemas have been cloned, renamed or swapped, and the objects in them must follow.
   */
  default void relocated(Relocation relocation) {}

  /** A driver has logged in to a new session. */
  default void sessionOpened(Session session, Driver driver) {}

  /** A session has ended, and with it its temporary objects. */
  default void sessionClosed(Session session) {}

  /** The emulator has stopped. */
  default void close() {}
}
