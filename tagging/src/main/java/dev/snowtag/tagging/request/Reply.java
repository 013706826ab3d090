package dev.snowtag.tagging.request;

import org.jspecify.annotations.Nullable;

/** What Snowflake's answer says of a statement, without its rows. What it leaves out is null. */
public final class Reply {
  /** An answer that is yet to be read, so that the job's thread need not. */
  public interface Source {
    Reply read() throws ReflectiveOperationException;
  }

  /** An answer of which only the query's ID is known. */
  public static Source ofId(@Nullable String queryId) {
    Reply reply = new Reply();
    reply.queryId = queryId;
    return () -> reply;
  }

  public @Nullable String queryId;
  public @Nullable Long statementType;
  public @Nullable Long rowsReturned;
  public @Nullable Long rowsChanged;
  public @Nullable String warehouse;
  public @Nullable String role;
  public @Nullable String database;
  public @Nullable String schema;
}
