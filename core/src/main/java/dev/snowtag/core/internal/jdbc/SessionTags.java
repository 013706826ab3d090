package dev.snowtag.core.internal.jdbc;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Merges session tags that are JSON. */
public final class SessionTags {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private SessionTags() {}

  public static String merge(String current, String update) {
    return object(current, "The session's tag").setAll(object(update, "The update")).toString();
  }

  private static ObjectNode object(String text, String what) {
    String problem = what + " is not a JSON object, so the two cannot be merged: " + text;
    try {
      if (JSON.readTree(text) instanceof ObjectNode object) {
        return object;
      }
    } catch (JsonProcessingException malformed) {
      throw new IllegalArgumentException(problem, malformed);
    }
    throw new IllegalArgumentException(problem);
  }
}
