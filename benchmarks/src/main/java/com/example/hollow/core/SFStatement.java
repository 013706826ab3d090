package com.example.hollow.core;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;

/** The members that the agent reads of a statement, and the method that it hooks. */
public final class SFStatement {
  final SFSession session = new SFSession();
  final Map<String, Object> statementParametersMap = new HashMap<>();
  final AtomicBoolean canceling = new AtomicBoolean();
  int queryTimeout;

  private int timed;

  /** Returns whether the statement had a timeout. */
  public boolean execute(String sql) {
    executeHelper(sql, "", Map.of(), false, false, false);
    return timed > 0;
  }

  public Object executeHelper(
      String sql,
      String mediaType,
      Map<String, Object> binds,
      boolean describeOnly,
      boolean internal,
      boolean async) {
    timed = queryTimeout;
    UUID id = new UUID(ThreadLocalRandom.current().nextLong(), System.nanoTime());
    ObjectNode answer = JsonNodeFactory.instance.objectNode();
    answer.putObject("data").put("queryId", id.toString()).put("statementTypeId", 0x1000);
    return answer;
  }
}
