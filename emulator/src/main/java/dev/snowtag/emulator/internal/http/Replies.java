package dev.snowtag.emulator.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.Logins;
import dev.snowtag.emulator.internal.engine.Outcome;
import dev.snowtag.emulator.internal.engine.Parameter;
import dev.snowtag.emulator.internal.engine.Parameters;
import dev.snowtag.emulator.internal.engine.Query;
import dev.snowtag.emulator.internal.engine.Session;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.result.ResultFormat;
import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.types.Column;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes what the driver expects to read. */
final class Replies {
  static final String CHUNK_KEY_HEADER = "X-Chunk-Key";

  private Replies() {}

  static ObjectNode success() {
    return Requests.JSON.createObjectNode().put("success", true);
  }

  static ObjectNode failure(SqlError error, String queryId) {
    String code = String.format(Locale.ROOT, "%06d", error.number());
    ObjectNode reply =
        success().put("success", false).put("code", code).put("message", error.getMessage());
    reply
        .putObject("data")
        .put("errorCode", code)
        .put("sqlState", error.code().sqlState())
        .put("queryId", queryId);
    return reply;
  }

  static ObjectNode login(Logins.Client client) {
    Session session = client.session();
    Session.Context context = session.context();
    ObjectNode reply = success();
    ObjectNode data =
        reply
            .putObject("data")
            .put("token", client.token())
            .put("masterToken", client.token())
            .put("masterValidityInSeconds", 14_400)
            .put("sessionId", session.id())
            .put("serverVersion", Account.VERSION)
            .putNull("newClientForUpgrade");
    data.putObject("sessionInfo")
        .put("databaseName", context.database())
        .put("schemaName", context.schema())
        .put("warehouseName", context.warehouse())
        .put("roleName", context.role());
    addParameters(data, session.parameters());
    return reply;
  }

  /** The answer to an asynchronous request. */
  static ObjectNode accepted(String queryId, Session session) {
    ObjectNode reply = success().put("code", "333334");
    header(reply, queryId, session, session.parameters())
        .put("getResultUrl", "/queries/" + queryId + "/result");
    return reply;
  }

  static ObjectNode result(
      Outcome outcome, Session session, Parameters parameters, String address, String chunkKey)
      throws IOException {
    StoredResult rows = outcome.rows();
    if (rows == null) {
      return failure(requireNonNull(outcome.error()), outcome.queryId());
    }
    ObjectNode reply = success();
    ObjectNode data =
        header(reply, outcome.queryId(), session, parameters)
            .put("statementTypeId", outcome.type().id())
            .put("total", rows.count())
            .put("returned", rows.count());
    byte[] inline = rows.inline(outcome.format());
    if (outcome.format() == ResultFormat.ARROW) {
      data.put("queryResultFormat", "arrow").put("rowsetBase64", inline);
    } else {
      data.putRawValue("rowset", new RawValue("[" + new String(inline, UTF_8) + "]"));
    }
    var rowType = data.putArray("rowtype");
    for (Column column : rows.columns()) {
      rowType.add(Columns.describe(column).put("name", column.name()));
    }
    for (int i = 0; i < rows.chunks().size(); i++) {
      StoredResult.Chunk chunk = rows.chunks().get(i);
      data.withArrayProperty("chunks")
          .addObject()
          .put("url", "http://" + address + "/chunks/" + outcome.queryId() + "/" + i)
          .put("rowCount", chunk.rows())
          .put("uncompressedSize", chunk.bytes())
          .put("compressedSize", chunk.bytes());
    }
    if (!rows.chunks().isEmpty()) {
      data.putObject("chunkHeaders").put(CHUNK_KEY_HEADER, chunkKey);
    }
    outcome.replyFields().forEach(data::putPOJO);
    return reply;
  }

  /** A query's state for the monitoring endpoint; with neither argument, "no data". */
  static ObjectNode status(@Nullable Query running, @Nullable Outcome outcome) {
    ObjectNode reply = success();
    var queries = reply.putObject("data").putArray("queries");
    if (outcome != null) {
      SqlError error = outcome.error();
      ObjectNode query =
          queries
              .addObject()
              .put("id", outcome.queryId())
              .put("status", error == null ? "SUCCESS" : "FAILED_WITH_ERROR")
              .put("sessionId", outcome.sessionId())
              .put("startTime", outcome.started().toEpochMilli())
              .put("endTime", outcome.ended().toEpochMilli())
              .put(
                  "totalDuration", Duration.between(outcome.started(), outcome.ended()).toMillis());
      if (error != null) {
        query.put("errorCode", error.number()).put("errorMessage", error.getMessage());
      }
    } else if (running != null) {
      queries
          .addObject()
          .put("id", running.id())
          .put("status", "RUNNING")
          .put("sessionId", running.session().id())
          .put("sqlText", running.request().sql())
          .put("startTime", running.started().toEpochMilli());
    }
    return reply;
  }

  private static ObjectNode header(
      ObjectNode reply, String queryId, Session session, Parameters parameters) {
    Session.Context context = session.context();
    ObjectNode data =
        reply
            .putObject("data")
            .put("queryId", queryId)
            .put("queryResultFormat", "json")
            .put("version", 1)
            .put("finalDatabaseName", context.database())
            .put("finalSchemaName", context.schema())
            .put("finalWarehouseName", context.warehouse())
            .put("finalRoleName", context.role());
    addParameters(data, parameters);
    return data;
  }

  private static void addParameters(ObjectNode data, Parameters parameters) {
    var list = data.putArray("parameters");
    for (Parameter parameter : Parameter.values()) {
      Object value = parameter.forDriver(parameters.get(parameter));
      if (value != null) {
        list.addObject().put("name", parameter.name()).putPOJO("value", value);
      }
    }
  }
}
