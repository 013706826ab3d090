package dev.snowtag.tagging.request;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What only the agent, inside the driver, can see of a request. */
public interface WireRequest {
  String sessionId() throws ReflectiveOperationException;

  /** The name that the session logged in with. */
  @Nullable String user() throws ReflectiveOperationException;

  /** Each bind variable's value: its text, null, or for a batch a list of those. */
  List<@Nullable Object> binds() throws ReflectiveOperationException;

  /** Null until the request has succeeded. */
  Reply.@Nullable Source reply() throws ReflectiveOperationException;
}
