package dev.snowtag.agent.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.tags.internal.format.JsonText;
import org.jspecify.annotations.Nullable;

/** One record: a flat JSON object on a line. A field with no value is left out. */
final class Line {
  private final StringBuilder json = new StringBuilder(1024);

  Line(String type) {
    json.append("{\"type\":\"").append(type).append('"');
  }

  Line put(String field, @Nullable String text) {
    if (text != null) {
      JsonText.quote(name(field), text);
    }
    return this;
  }

  Line put(String field, @Nullable Number number) {
    if (number != null) {
      name(field).append(number.longValue());
    }
    return this;
  }

  Line putIfTrue(String field, boolean flag) {
    if (flag) {
      name(field).append(true);
    }
    return this;
  }

  byte[] bytes() {
    return (json + "}\n").getBytes(UTF_8);
  }

  private StringBuilder name(String field) {
    return json.append(",\"").append(field).append("\":");
  }
}
