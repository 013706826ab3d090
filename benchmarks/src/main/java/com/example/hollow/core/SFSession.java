package com.example.hollow.core;

import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The members that the agent reads of a session. Its tag is given, so there is no look-up. */
public final class SFSession {
  final String sessionId = "1";
  final AtomicInteger sequenceId = new AtomicInteger();
  final Map<String, Object> sessionParametersMap = Map.of("QUERY_TAG", "");
  final Map<String, Object> connectionPropertiesMap = Map.of("USER", "svc");

  public boolean getAutoCommit() {
    return true;
  }
}
