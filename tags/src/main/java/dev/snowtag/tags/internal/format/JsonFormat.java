package dev.snowtag.tags.internal.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tag format 1: one flat JSON object that also holds the application's own tag. */
public final class JsonFormat implements TagFormat {
  /** Small enough that a run and a caller fit even if each byte needs a six-character escape. */
  private static final int CLIPPED_BYTES = 160;

  @Override
  public @Nullable String render(Map<String, String> values, PriorTag prior) {
    String whole = write(values, values.keySet(), prior);
    return Utf8.fits(whole) ? whole : shorten(values, prior);
  }

  private static @Nullable String shorten(Map<String, String> values, PriorTag prior) {
    Set<String> keys = values.keySet();
    Map<String, String> chosen = new LinkedHashMap<>(values);
    chosen.keySet().retainAll(Arrays.asList(Keys.RUN, Keys.CALLER));
    int room = MAX_BYTES - Utf8.length(write(chosen, keys, prior));
    if (room < 0) {
      if (!prior.isEmpty()) {
        return null;
      }
      chosen.replaceAll((key, value) -> Utf8.clip(value, CLIPPED_BYTES));
      return write(chosen, keys, prior);
    }
    for (String key : mostUsefulFirst(keys)) {
      String value = values.get(key);
      if (value == null || (key.equals(Keys.SPAN_ID) && !chosen.containsKey(Keys.TRACE_ID))) {
        continue;
      }
      if (key.equals(Keys.PATH) && size(key, value, keys, prior) > room) {
        value = CallPath.shorten(value, room - size(key, "", keys, prior));
      }
      if (value != null && size(key, value, keys, prior) <= room) {
        room -= size(key, value, keys, prior);
        chosen.put(key, value);
      }
    }
    Map<String, String> inOrder = new LinkedHashMap<>(values);
    inOrder.keySet().retainAll(chosen.keySet());
    inOrder.putAll(chosen);
    return write(inOrder, keys, prior);
  }

  private static List<String> mostUsefulFirst(Set<String> keys) {
    List<String> order = new ArrayList<>(Arrays.asList(Keys.APP, Keys.TRACE_ID));
    for (String key : keys) {
      if (!Keys.isBuiltIn(key)) {
        order.add(key);
      }
    }
    Collections.addAll(order, Keys.SCOPE, Keys.LINE, Keys.SPAN_ID, Keys.ACTION, Keys.ACTION_ID);
    Collections.addAll(order, Keys.VIA, Keys.STEP, Keys.STEP_ID, Keys.LIMIT, Keys.APP_VERSION);
    Collections.addAll(order, Keys.COMMIT, Keys.JDBC, Keys.LIBRARY, Keys.JVM, Keys.PATH);
    return order;
  }

  private static int size(String key, String value, Set<String> keys, PriorTag prior) {
    return Utf8.length(member(new StringBuilder(), key, value, keys, prior).toString());
  }

  /** Writes the values; {@code keys} also has those that were left out, and decides the names. */
  private static String write(Map<String, String> values, Set<String> keys, PriorTag prior) {
    StringBuilder json = new StringBuilder(512 + prior.text().length());
    member(json, Keys.VERSION, "1", keys, prior);
    for (Map.Entry<String, String> value : values.entrySet()) {
      member(json, value.getKey(), value.getValue(), keys, prior);
    }
    if (!prior.isJsonObject()) {
      if (!prior.isEmpty()) {
        member(json, Keys.PRIOR, prior.text(), keys, prior);
      }
    } else if (!prior.members().isEmpty()) {
      json.append(',').append(prior.members());
    }
    json.setCharAt(0, '{');
    return json.append('}').toString();
  }

  /** Appends a comma and one member, unless both of its names are taken. */
  private static StringBuilder member(
      StringBuilder json, String key, String value, Set<String> keys, PriorTag prior) {
    String name = prior.hasKey(key) ? Keys.CLASH_PREFIX + key : key;
    if (key.startsWith(Keys.CLASH_PREFIX)) {
      String plain = key.substring(Keys.CLASH_PREFIX.length());
      if (keys.contains(plain) && prior.hasKey(plain)) {
        // The label has moved to this name.
        return json;
      }
      name = keys.contains(plain) || prior.hasKey(plain) ? key : plain;
    }
    if (prior.hasKey(name)) {
      return json;
    }
    JsonText.quote(json.append(','), name).append(':');
    boolean number = key.equals(Keys.VERSION) || key.equals(Keys.LINE);
    return number ? json.append(value) : JsonText.quote(json, value);
  }
}
