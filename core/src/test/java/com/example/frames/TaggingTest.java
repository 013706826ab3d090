package com.example.frames;

import static com.example.support.Snowflake.requestsOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.support.Snowflake;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.snowtag.core.QueryException;
import dev.snowtag.core.Session;
import dev.snowtag.emulator.QueryRequest;
import dev.snowtag.tags.Tag;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** With no agent loaded. */
class TaggingTest extends WithSmallTable {
  @RegisterExtension static final OpenTelemetryExtension TRACING = OpenTelemetryExtension.create();

  @Test
  void theStatementsOfAnActionShareItsNameIdCallerAndSpan() {
    List<JsonNode> tags;
    try (Tag ignored = Tag.open("load")) {
      tags = tagsOf(() -> session.table("t").drop("b").count());
    }

    SpanData span = TRACING.getSpans().get(0);
    assertThat(TRACING.getSpans()).extracting(SpanData::getName).containsExactly("count");
    assertThat(tags)
        .hasSize(2)
        .allSatisfy(
            tag -> {
              assertThat(tag.path("action").asText()).isEqualTo("count");
              assertThat(tag.get("action_id")).isNotNull().isEqualTo(tags.get(0).get("action_id"));
              assertThat(tag.path("scope").asText()).isEqualTo("load");
              assertThat(tag.path("caller").asText()).startsWith(TaggingTest.class.getName());
              assertThat(tag.path("span_id").asText()).isEqualTo(span.getSpanId());
            });
  }

  @Test
  void aFailedActionsSpanHasNoneOfItsData() {
    assertThatThrownBy(session.sql("SELECT 'private'::INT")::collect)
        .isInstanceOf(QueryException.class);

    SpanData span = TRACING.getSpans().get(0);
    assertThat(span.getStatus().getStatusCode()).isEqualTo(StatusCode.ERROR);
    assertThat(span.toString()).contains("snowflake.query_id").doesNotContain("private");
  }

  @Test
  void theSessionsOwnTagIsKeptAndReadBackAlone() {
    session.setQueryTag("it's nightly");
    try {
      assertThat(tagsOf(() -> session.table("t").collect()).get(0).path("prior").asText())
          .isEqualTo("it's nightly");
      assertThat(session.getQueryTag()).contains("it's nightly");
      assertThatThrownBy(() -> session.updateQueryTag("{}"))
          .hasMessageContaining("not a JSON object");
    } finally {
      session.unsetQueryTag();
    }
  }

  @Test
  void aLoginsTagIsKept() {
    try (Session own =
        Session.builder()
            .config("URL", Snowflake.EMULATOR.jdbcUrl())
            .config("QUERY_TAG", "{\"team\":\"x\"}")
            .appName("etl")
            .create()) {
      JsonNode tag = tagsOf(() -> own.sql("SELECT 1").collect()).get(0);

      assertThat(tag.path("team").asText() + tag.path("APPNAME").asText()).isEqualTo("xetl");
    }
  }

  @Test
  void threadsOfOneSessionKeepTheirOwnScopes() {
    List<QueryRequest> requests =
        requestsOf(
            () ->
                IntStream.range(0, 24)
                    .parallel()
                    .forEach(
                        n -> {
                          try (Tag ignored = Tag.open("s" + n)) {
                            session.sql("SELECT " + n).collect();
                          }
                        }));

    assertThat(requests)
        .hasSize(24)
        .allSatisfy(
            request ->
                assertThat(tagOf(request).path("scope").asText())
                    .isEqualTo(request.sql().replace("SELECT ", "s")));
  }

  private static List<JsonNode> tagsOf(Runnable work) {
    return requestsOf(work).stream().map(TaggingTest::tagOf).toList();
  }

  private static JsonNode tagOf(QueryRequest request) {
    try {
      return new ObjectMapper().readTree(request.parameters().getOrDefault("QUERY_TAG", "{}"));
    } catch (IOException malformed) {
      throw new UncheckedIOException(malformed);
    }
  }

  @Test
  void aTagThatIsSetThroughTheJdbcConnectionIsKept() throws SQLException {
    try (Session own = Snowflake.newSession();
        Statement statement = own.jdbcConnection().createStatement()) {
      Supplier<String> tag =
          () ->
              String.valueOf(
                  requestsOf(own.sql("SELECT 1")::collect).get(0).parameters().get("QUERY_TAG"));

      statement.execute("ALTER SESSION SET QUERY_TAG = 'nightly'");
      assertThat(tag.get()).contains("\"prior\":\"nightly\"", "\"caller\"");

      statement.addBatch("ALTER SESSION SET QUERY_TAG = 'weekly'");
      statement.executeBatch();
      assertThat(tag.get()).contains("\"prior\":\"weekly\"");

      try (PreparedStatement unset =
          statement.getConnection().prepareStatement("ALTER SESSION UNSET QUERY_TAG")) {
        unset.execute();
      }
      assertThat(tag.get()).contains("\"caller\"").doesNotContain("prior");
      assertThat(own.jdbcConnection())
          .isInstanceOf(net.snowflake.client.api.connection.SnowflakeConnection.class);
    }
  }
}
