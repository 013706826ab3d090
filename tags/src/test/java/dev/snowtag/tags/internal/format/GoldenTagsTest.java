package dev.snowtag.tags.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Format 1 as version 0.1.0 wrote it. People's queries on history rely on each byte. */
class GoldenTagsTest {
  private static final String START =
      "{\"snowtag\":1,\"app\":\"etl\",\"run\":\"r1\",\"caller\":\"com.acme.Db.update\",\"line\":42";

  @Test
  void everyKey() {
    assertThat(
            render(
                "",
                "via",
                "Job.load < Job.main",
                "scope",
                "load/orders",
                "action",
                "collect",
                "action_id",
                "8000000000000001",
                "trace_id",
                "4bf92f3577b34da6a3ce929d0e0e4736",
                "span_id",
                "00f067aa0ba902b7",
                "team",
                "finance"))
        .isEqualTo(
            START
                + """
                ,"via":"Job.load < Job.main","scope":"load/orders","action":"collect",\
                "action_id":"8000000000000001","trace_id":"4bf92f3577b34da6a3ce929d0e0e4736",\
                "span_id":"00f067aa0ba902b7","team":"finance"}""");
  }

  @Test
  void aTextTagAndEscapes() {
    assertThat(render("it's \"nightly\"\\", "note", "é❄\n"))
        .isEqualTo(START + ",\"note\":\"é❄\\n\",\"prior\":\"it's \\\"nightly\\\"\\\\\"}");
  }

  @Test
  void aJsonTagWithAClash() {
    assertThat(render("{ \"run\": 7, \"dbt\": {\"model\": \"m\"} }"))
        .isEqualTo(
            START.replace("\"run\"", "\"snowtag_run\"")
                + ",\"run\": 7, \"dbt\": {\"model\": \"m\"}}");
  }

  @Test
  void labelsNamedAsLaterKeys() {
    assertThat(render("", "version", "4", "step", "load"))
        .isEqualTo(START + ",\"version\":\"4\",\"step\":\"load\"}");
  }

  @Test
  void littleRoom() {
    String prior = "x".repeat(1900);
    assertThat(render(prior, "via", "Job.load < Job.main"))
        .isEqualTo(START + ",\"prior\":\"" + prior + "\"}");
  }

  private static String render(String prior, String... more) {
    Map<String, String> values = new LinkedHashMap<>();
    values.put("app", "etl");
    values.put("run", "r1");
    values.put("caller", "com.acme.Db.update");
    values.put("line", "42");
    for (int i = 0; i < more.length; i += 2) {
      values.put(more[i], more[i + 1]);
    }
    return new JsonFormat().render(values, PriorTag.of(prior));
  }
}
