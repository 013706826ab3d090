package dev.snowtag.cli;

import static dev.snowtag.cli.Account.ask;
import static dev.snowtag.cli.Past.query;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.util.JsonFormat;
import com.sun.net.httpserver.HttpServer;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.Span;
import io.opentelemetry.proto.trace.v1.Status;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ExportTest {
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
  private static final String SPAN = "00f067aa0ba902b7";

  private static final String ODD = "\"a\\b\" \n\u009b\u202e é😀";

  @BeforeAll
  static void history() {
    List<Past> history = new ArrayList<>();
    history.add(
        query("traced", 0, 10)
            .call(1)
            .tag(
                "app",
                "orders",
                "run",
                "one",
                "caller",
                "com.acme.Db.run",
                "line",
                42,
                "team",
                "finance",
                "trace_id",
                TRACE,
                "span_id",
                SPAN)
            .with("COMPILATION_TIME", 1000)
            .with("QUEUED_OVERLOAD_TIME", 2000)
            .with("EXECUTION_TIME", 7000));
    history.add(
        query("inside", 4, 5)
            .session(1)
            .sql("SELECT 'secret'")
            .failing("Value 'secret' is not a number"));
    history.add(query("untagged", 0, 1));
    history.add(
        query("clash", 40, 41)
            .tag(
                "app",
                "the job's",
                "snowtag_app",
                "ours",
                "run",
                "clash",
                "step",
                "a label",
                "snowtag_step",
                "GET /"));
    history.add(query("odd", 30, 31).tag("app", ODD, "run", ODD, "team", "odd", ODD, ODD).sql(ODD));
    history.add(query("lone", 20, 21).tag("run", "unsampled", "trace_id", "1".repeat(32)));
    for (int i = 0; i < 1500; i++) {
      history.add(query("q" + i, 100 + i, 101 + i).tag("app", "batch", "run", "many"));
    }
    Account.has(history);
  }

  /** OTLP's JSON is protobuf's, except that IDs are in hex. */
  private static List<ResourceSpans> decode(List<String> requests) throws IOException {
    List<ResourceSpans> resources = new ArrayList<>();
    for (String json : requests) {
      String standard =
          Pattern.compile("(\"(?:traceId|spanId|parentSpanId)\":\")(\\p{XDigit}+)")
              .matcher(json)
              .replaceAll(
                  id ->
                      id.group(1)
                          + Base64.getEncoder()
                              .encodeToString(HexFormat.of().parseHex(id.group(2))));
      ExportTraceServiceRequest.Builder request = ExportTraceServiceRequest.newBuilder();
      JsonFormat.parser().merge(standard, request);
      resources.addAll(request.getResourceSpansList());
    }
    return resources;
  }

  private static List<Span> spans(List<ResourceSpans> resources) {
    return resources.stream()
        .flatMap(resource -> resource.getScopeSpans(0).getSpansList().stream())
        .toList();
  }

  /** An export is in no order. */
  private static List<Span> byQuery(List<Span> spans) {
    Map<ByteString, Long> starts = new HashMap<>();
    spans.forEach(span -> starts.put(span.getSpanId(), span.getStartTimeUnixNano()));
    return spans.stream()
        .sorted(
            Comparator.comparing(
                span ->
                    starts.get(
                        span.getKind() == Span.SpanKind.SPAN_KIND_CLIENT
                            ? span.getSpanId()
                            : span.getParentSpanId())))
        .toList();
  }

  private static Map<String, String> attributes(List<KeyValue> list) {
    return list.stream()
        .collect(
            Collectors.toMap(
                KeyValue::getKey,
                pair ->
                    pair.getValue().hasIntValue()
                        ? "int " + pair.getValue().getIntValue()
                        : pair.getValue().getStringValue()));
  }

  private static ByteString id(String hex) {
    return ByteString.copyFrom(HexFormat.of().parseHex(hex));
  }

  private static long seconds(long unixNanos) {
    return unixNanos / 1_000_000_000 - Past.T0.getEpochSecond();
  }

  @Test
  void aQueryIsASpanUnderItsOriginalSpanSplitIntoPhases() throws IOException {
    String output = ask("export", "--trace", TRACE).succeeded().out();
    List<ResourceSpans> resources = decode(output.lines().toList());
    List<Span> spans = byQuery(spans(resources));

    assertThat(attributes(resources.get(0).getResource().getAttributesList()))
        .containsEntry("service.name", "orders");
    assertThat(spans)
        .extracting(
            span ->
                span.getName()
                    + " "
                    + seconds(span.getStartTimeUnixNano())
                    + "-"
                    + seconds(span.getEndTimeUnixNano()))
        .containsExactly(
            "snowflake CALL 0-10",
            "compiling 0-1",
            "queueing 1-3",
            "running 3-10",
            "snowflake SELECT 4-5",
            "running 4-5");
    assertThat(spans).extracting(Span::getTraceId).containsOnly(id(TRACE));
    assertThat(spans)
        .extracting(Span::getSpanId)
        .doesNotHaveDuplicates()
        .allMatch(id -> id.size() == 8);
    assertThat(spans.get(0).getParentSpanId()).isEqualTo(id(SPAN));
    assertThat(spans.subList(1, 5))
        .extracting(Span::getParentSpanId)
        .containsOnly(spans.get(0).getSpanId());
    assertThat(attributes(spans.get(0).getAttributesList()))
        .containsEntry("code.function.name", "com.acme.Db.run")
        .containsEntry("code.line.number", "int 42")
        .containsEntry("snowflake.query_id", "traced")
        .containsEntry("snowtag.team", "finance");
    assertThat(spans.get(4).getStatus().getCode()).isEqualTo(Status.StatusCode.STATUS_CODE_ERROR);
    assertThat(attributes(spans.get(4).getAttributesList())).containsEntry("error.type", "002003");
    assertThat(spans.get(0).getKind()).isEqualTo(Span.SpanKind.SPAN_KIND_CLIENT);
    assertThat(spans.get(1).getKind()).isEqualTo(Span.SpanKind.SPAN_KIND_INTERNAL);
    assertThat(output).doesNotContain("secret", "refresh");
  }

  @Test
  void aQueryOfAnUnsampledTraceGoesUnderItsRun() throws IOException {
    List<Span> spans = spans(decode(ask("export", "unsampled").succeeded().out().lines().toList()));

    assertThat(spans.get(0).getParentSpanId()).isEqualTo(spans.get(2).getSpanId());
    assertThat(spans).extracting(Span::getTraceId).containsOnly(spans.get(2).getTraceId());
    assertThat(attributes(spans.get(0).getAttributesList()))
        .containsEntry("snowtag.trace_id", "1".repeat(32));
  }

  @Test
  void sqlAndErrorTextGoOnlyOnRequest() throws IOException {
    Span failed =
        byQuery(
                spans(
                    decode(ask("export", "one", "--with-sql").succeeded().out().lines().toList())))
            .get(4);

    assertThat(attributes(failed.getAttributesList()))
        .containsEntry("db.query.text", "SELECT 'secret'");
    assertThat(failed.getStatus().getMessage()).isEqualTo("Value 'secret' is not a number");
  }

  @Test
  void whereSelectsAndAnyTextStaysTextThatIsSafeToPrint() throws IOException {
    String output = ask("export", "--where", "team=odd", "--with-sql").succeeded().out();
    List<ResourceSpans> resources = decode(output.lines().toList());

    assertThat(spans(resources))
        .extracting(Span::getName)
        .containsExactly("snowflake SELECT", "running", "run " + ODD);
    assertThat(attributes(resources.get(0).getResource().getAttributesList()))
        .containsEntry("service.name", ODD);
    assertThat(attributes(spans(resources).get(0).getAttributesList()))
        .containsEntry("snowtag." + ODD, ODD)
        .containsEntry("db.query.text", ODD);
    assertThat(output).doesNotContain("\u009b", "\u202e");
  }

  @Test
  void aKeyThatMovedAsideForTheJobsOwnIsStillSnowtags() throws IOException {
    List<ResourceSpans> resources =
        decode(ask("export", "clash").succeeded().out().lines().toList());

    assertThat(attributes(resources.get(0).getResource().getAttributesList()))
        .containsEntry("service.name", "ours");
    assertThat(attributes(spans(resources).get(0).getAttributesList()))
        .containsEntry("snowtag.step", "GET /");
  }

  @Test
  void anUntracedRunBecomesOneTraceSentInBatchesToABusyCollector() throws IOException {
    List<String> requests = new CopyOnWriteArrayList<>();
    HttpServer collector =
        HttpServer.create(new InetSocketAddress(InetAddress.getByName("localhost"), 0), 0);
    collector.createContext(
        "/v1/traces",
        exchange -> {
          requests.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          exchange.sendResponseHeaders(requests.size() == 1 ? 503 : 200, -1);
          exchange.close();
        });
    collector.start();
    try {
      String url = "http://localhost:" + collector.getAddress().getPort();
      assertThat(ask("export", "many", "--endpoint", url).succeeded().err())
          .contains("Exported 1,500 queries");
      assertThat(ask("export", "one", "--endpoint", url + "/wrong").err())
          .contains("HTTP status 404");
    } finally {
      collector.stop(0);
    }

    List<Span> spans = spans(decode(requests.subList(1, requests.size())));
    Span root = spans.get(spans.size() - 1);
    assertThat(requests).hasSizeGreaterThan(2);
    assertThat(spans).hasSize(3001).extracting(Span::getTraceId).containsOnly(root.getTraceId());
    assertThat(spans)
        .filteredOn(span -> span.getParentSpanId().equals(root.getSpanId()))
        .hasSize(1500);
    assertThat(seconds(root.getEndTimeUnixNano()) - seconds(root.getStartTimeUnixNano()))
        .isEqualTo(1500);
  }
}
