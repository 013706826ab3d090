package dev.snowtag.emulator.internal.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.snowtag.emulator.internal.engine.Bindings;
import dev.snowtag.emulator.internal.engine.Request;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.jspecify.annotations.Nullable;

/** Reads what the driver sends. */
final class Requests {
  static final int MAX_LOGIN_BYTES = 1 << 20;
  static final int MAX_QUERY_BYTES = 64 << 20;

  static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(MAX_QUERY_BYTES).build())
              .build());

  private static final Pattern TOKEN = Pattern.compile("Snowflake Token=\"(.*)\"");

  private Requests() {}

  /** The JSON body, which may be no larger than the limit once it is unzipped. */
  static JsonNode body(ClassicHttpRequest request, int limit) throws IOException {
    HttpEntity entity = request.getEntity();
    if (entity == null) {
      return JSON.missingNode();
    }
    boolean zipped = header(request, "Content-Encoding").equalsIgnoreCase("gzip");
    try (InputStream in = zipped ? new GZIPInputStream(entity.getContent()) : entity.getContent()) {
      byte[] bytes = in.readNBytes(limit + 1);
      if (bytes.length > limit) {
        throw new SqlError(
            ErrorCode.REQUEST_TOO_LARGE,
            "The request is over the emulator's limit of " + (limit >> 20) + " MiB.");
      }
      return JSON.readTree(bytes);
    }
  }

  static String header(ClassicHttpRequest request, String name) {
    Header header = request.getFirstHeader(name);
    return header == null ? "" : header.getValue();
  }

  static String token(ClassicHttpRequest request) {
    Matcher token = TOKEN.matcher(header(request, "Authorization"));
    return token.matches() ? token.group(1) : "";
  }

  static Request query(String requestId, JsonNode body) {
    Map<String, Bindings.Binding> bindings = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : body.path("bindings").properties()) {
      JsonNode value = entry.getValue().path("value");
      List<@Nullable String> values = new ArrayList<>();
      for (JsonNode row : value.isArray() ? value : List.of(value)) {
        values.add(text(row));
      }
      String type = entry.getValue().path("type").asText();
      bindings.put(entry.getKey(), new Bindings.Binding(type, values, value.isArray()));
    }
    return new Request(
        requestId,
        body.path("sqlText").asText(),
        texts(body.path("parameters")),
        new Bindings(bindings, text(body.path("bindStage"))),
        body.path("describeOnly").asBoolean(),
        body.path("asyncExec").asBoolean(),
        body.path("isInternal").asBoolean() || body.path("describeOnly").asBoolean());
  }

  /** An object's fields as text, without those that are null. */
  static Map<String, String> texts(JsonNode object) {
    Map<String, String> texts = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      String text = text(entry.getValue());
      if (text != null) {
        texts.put(entry.getKey(), text);
      }
    }
    return texts;
  }

  private static @Nullable String text(JsonNode value) {
    return value.isNull() || value.isMissingNode() ? null : value.asText();
  }
}
