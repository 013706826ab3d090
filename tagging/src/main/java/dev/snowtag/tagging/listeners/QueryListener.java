package dev.snowtag.tagging.listeners;

import java.sql.SQLException;

/** Hears of each request, on its thread. One that throws is passed over. */
public interface QueryListener {
  /** The request is about to leave. */
  default void started(QueryEvent query) throws ReflectiveOperationException, SQLException {}

  /** The request has returned or thrown. */
  void finished(QueryEvent query) throws ReflectiveOperationException, SQLException;

  /** Completes "Failed while". */
  String activity();
}
