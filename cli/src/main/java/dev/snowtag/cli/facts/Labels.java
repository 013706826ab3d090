package dev.snowtag.cli.facts;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.snowtag.tags.internal.format.Keys;
import java.io.IOException;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A tag's keys besides the built-in ones: labels, and the job's own, which look the same. */
public final class Labels {
  private static final JsonFactory JSON = new JsonFactory();
  private static final Set<String> BUILT_IN = Set.copyOf(Keys.builtIn());

  private Labels() {}

  /** The labels of these JSON tags, by name. Where two have one, the earlier tag's counts. */
  public static Map<String, String> of(@Nullable String... tags) {
    Map<String, String> labels = new TreeMap<>();
    for (String tag : tags) {
      if (tag != null) {
        add(members(tag), labels);
      }
    }
    return labels;
  }

  /** Adds those of one tag's members that are labels, and are not there yet. */
  static void add(Map<String, String> members, Map<String, String> labels) {
    boolean anyMoved = members.keySet().stream().anyMatch(key -> key.startsWith(Keys.CLASH_PREFIX));
    members.forEach(
        (key, value) -> {
          boolean moved = anyMoved && key.startsWith(Keys.CLASH_PREFIX);
          String name = moved ? key.substring(Keys.CLASH_PREFIX.length()) : key;
          // Of a pair, the moved one is Snowtag's: a built-in key, or a label that wins.
          boolean paired = anyMoved && !moved && members.containsKey(Keys.CLASH_PREFIX + key);
          if (BUILT_IN.contains(name) ? paired && !Keys.isReserved(name) : !paired) {
            labels.putIfAbsent(name, value);
          }
        });
  }

  /** Such as {@code team=finance tenant=7}. */
  public static String describe(Map<String, String> labels) {
    return labels.entrySet().stream().map(Object::toString).collect(joining(" "));
  }

  /** Those that both have, with the same value. */
  public static Map<String, String> common(Map<String, String> a, Map<String, String> b) {
    Map<String, String> common = new TreeMap<>(a);
    common.entrySet().retainAll(b.entrySet());
    return common;
  }

  static Map<String, String> members(String tag) {
    Map<String, String> members = new LinkedHashMap<>();
    try (JsonParser json = JSON.createParser(tag)) {
      boolean isObject = json.nextToken() == JsonToken.START_OBJECT;
      while (isObject && json.nextToken() == JsonToken.FIELD_NAME) {
        String key = json.currentName();
        if (json.nextToken() != JsonToken.VALUE_NULL) {
          members.put(key, json.currentToken().isScalarValue() ? json.getText() : nested(json));
        }
      }
    } catch (IOException e) {
      // Snowtag writes strict JSON, so this is an imitation. What came before the fault stands.
    }
    return members;
  }

  private static String nested(JsonParser json) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = JSON.createGenerator(text)) {
      copy.copyCurrentStructure(json);
    }
    return text.toString();
  }
}
