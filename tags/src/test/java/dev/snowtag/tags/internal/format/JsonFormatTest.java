package dev.snowtag.tags.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFormatTest {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  @Test
  void writesFlatJsonInTheGivenOrder() {
    assertThat(render(values("line", "42", "team", "a\"b"), ""))
        .isEqualTo(
            "{\"snowtag\":1,\"run\":\"r\",\"caller\":\"a.B.c\",\"line\":42,\"team\":\"a\\\"b\"}");
  }

  @Test
  void aJsonPriorKeepsItsKeysAndOursMoveOnAClash() {
    assertThat(render(values(), " {\"run\": 7, \"job\": {\"id\": [1.50]}}\n"))
        .isEqualTo(
            "{\"snowtag\":1,\"snowtag_run\":\"r\",\"caller\":\"a.B.c\","
                + "\"run\": 7, \"job\": {\"id\": [1.50]}}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nightly",
        "[1]",
        "{a:1}",
        "{\"a\":1,}",
        "{\"a\":1,\"a\":2}",
        "{} x",
        "{\"a\":01}"
      })
  void anyOtherPriorIsKeptAsText(String prior) throws Exception {
    assertThat(JSON.readTree(render(values(), prior)).get("prior").asText()).isEqualTo(prior);
  }

  @Test
  void theLeastUsefulKeysGoFirst() throws Exception {
    Map<String, String> values = values("via", "v".repeat(100), "trace_id", "t".repeat(32));
    assertThat(JSON.readTree(render(values, "p".repeat(1850))).fieldNames())
        .toIterable()
        .containsExactly("snowtag", "run", "caller", "trace_id", "prior");
  }

  @Test
  void oneHugeLabelDoesNotPushOutTheRest() throws Exception {
    assertThat(JSON.readTree(render(values("via", "v", "big", "x".repeat(3000)), "")).fieldNames())
        .toIterable()
        .containsExactly("snowtag", "run", "caller", "via");
  }

  @Test
  void aLabelOrAKeyOfTheJobsKeepsTheNameOfANewerKey() throws Exception {
    Map<String, String> values = values(Keys.STEP, "ours", Keys.PATH, "a.B.c", Keys.COMMIT, "c");
    values.put("step", "label");
    assertThat(render(values, "{\"path\":\"/tmp\"}"))
        .endsWith(
            "\"snowtag_step\":\"ours\",\"snowtag_path\":\"a.B.c\",\"commit\":\"c\","
                + "\"step\":\"label\",\"path\":\"/tmp\"}");
    JsonNode all = JSON.readTree(render(values, "{\"step\":1}"));
    assertThat(all.get("snowtag_step").asText()).isEqualTo("label");
  }

  @Test
  void thePathGivesWayFirstAndInItsMiddle() throws Exception {
    String path = "a.Job.main:1" + " > b.Mid.run:2 > c.Mid.run:3".repeat(5) + " > Db.update:4";
    Map<String, String> values = values(Keys.PATH, path, "via", "v");
    JsonNode tag = JSON.readTree(render(values, "p".repeat(1870)));
    assertThat(tag.get("path").asText()).isEqualTo("a.Job.main:1 > … > c.Mid.run:3 > Db.update:4");
    assertThat(tag.get("via").asText()).isEqualTo("v");
  }

  @Test
  void aPriorThatLeavesNoRoomStaysUntouched() {
    assertThat(render(values(), "p".repeat(1990))).isNull();
  }

  @Test
  void automaticTagsAreNotPriorTags() {
    assertThat(withoutAutomatic(render(values(), ""))).isEmpty();
    assertThat(withoutAutomatic(render(values(), "nightly"))).isEqualTo("nightly");
    assertThat(withoutAutomatic("com.snowflake.snowpark.DataFrame.count\na.B.c(B.java:1)"))
        .isEmpty();
    assertThat(withoutAutomatic("{\"snowtag\":\"mine\"}")).isEqualTo("{\"snowtag\":\"mine\"}");
  }

  @Property(seed = "1", tries = 2000)
  void everyTagIsValidJsonWithin2000BytesAndLosesNoPrior(
      @ForAll("texts") String run,
      @ForAll("texts") String caller,
      @ForAll("labels") Map<String, String> labels,
      @ForAll("priors") String prior)
      throws Exception {
    Map<String, String> values = values("run", run, "caller", caller);
    values.putAll(labels);
    String tag = render(values, prior);
    if (tag == null) {
      assertThat(prior).isNotEmpty();
      return;
    }
    assertThat(tag.getBytes(UTF_8).length).isLessThanOrEqualTo(2000);
    JsonNode json = JSON.readTree(tag.getBytes(UTF_8));
    assertThat(ours(json, "snowtag").asInt()).isOne();
    assertThat(run).startsWith(ours(json, "run").asText());
    assertThat(caller).startsWith(ours(json, "caller").asText());
    JsonNode priorJson = objectOrNull(prior);
    if (priorJson == null) {
      assertThat(json.path("prior").asText()).isEqualTo(prior);
      labels.forEach((key, value) -> assertThat(json.path(key).asText(value)).isEqualTo(value));
    } else {
      priorJson.properties().forEach(p -> assertThat(json.get(p.getKey())).isEqualTo(p.getValue()));
    }
  }

  @Property(seed = "2", tries = 3000)
  void agreesWithJacksonOnWhatIsAJsonObject(@ForAll("nearlyJson") String text) {
    assertThat(PriorTag.of(text).isJsonObject()).isEqualTo(objectOrNull(text) != null);
  }

  @Test
  void halfASurrogatePairStillGivesValidUtf8() {
    assertThat(render(values("k", "a\uD83Db"), "")).contains("\"a\uFFFDb\"");
  }

  @Provide
  Arbitrary<String> texts() {
    Arbitrary<String> pieces =
        Arbitraries.of("a", "\"", "'", "\\", "\n", "\0", "$$", "é", "雪", "😀", "x".repeat(90));
    return Arbitraries.oneOf(pieces.list().ofMinSize(1).ofMaxSize(8), pieces.list().ofMinSize(1))
        .map(list -> String.join("", list));
  }

  @Provide
  Arbitrary<Map<String, String>> labels() {
    return Arbitraries.maps(texts(), texts()).ofMaxSize(4);
  }

  @Provide
  Arbitrary<String> priors() {
    Arbitrary<String> keys = Arbitraries.of("run", "caller", "snowtag", "a", "prior", "job");
    return Arbitraries.oneOf(
        Arbitraries.just(""),
        texts(),
        Arbitraries.maps(keys, texts()).ofMaxSize(3).map(m -> JSON.valueToTree(m).toString()));
  }

  @Provide
  Arbitrary<String> nearlyJson() {
    return Arbitraries.of(
            List.of(
                "{",
                "}",
                "[",
                "]",
                ",",
                ":",
                "\"a\"",
                "\"b\":",
                ",\"c\":",
                "1",
                "-0.5e3",
                "0",
                "null",
                " ",
                "\"\\u00e9\\n\"",
                "\"\\x\"",
                "{}",
                "[]"))
        .list()
        .ofMaxSize(5)
        .map(parts -> "{\"a\":" + String.join("", parts) + "}");
  }

  private static JsonNode ours(JsonNode tag, String key) {
    return tag.has("snowtag_" + key) ? tag.get("snowtag_" + key) : tag.get(key);
  }

  private static JsonNode objectOrNull(String text) {
    try {
      JsonNode node = JSON.readTree(text);
      return node.isObject() ? node : null;
    } catch (JsonProcessingException notJson) {
      return null;
    }
  }

  private static String withoutAutomatic(String tag) {
    return PriorTag.of(tag).withoutAutomatic().text();
  }

  private static String render(Map<String, String> values, String prior) {
    return new JsonFormat().render(values, PriorTag.of(prior));
  }

  private static Map<String, String> values(String... more) {
    Map<String, String> values = new LinkedHashMap<>();
    values.put("run", "r");
    values.put("caller", "a.B.c");
    for (int i = 0; i < more.length; i += 2) {
      values.put(more[i], more[i + 1]);
    }
    return values;
  }
}
