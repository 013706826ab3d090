package dev.snowtag.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/**
 * An endpoint that runs no SQL, for measuring clients alone. A query gives no rows, and has the
 * column ID and those that it names C0, C1 and so on.
 */
final class CannedServer implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern NEW_COLUMN = Pattern.compile("AS \"C(\\d+)\"");

  final AtomicLong queries = new AtomicLong();
  volatile String lastSql = "";
  volatile String lastTag = "";

  private final HttpServer server;

  CannedServer() throws IOException {
    // Else each round trip waits 50 ms.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  String address() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  String jdbcUrl() {
    return "jdbc:snowflake://"
        + address()
        + "/?ssl=off&account=a&user=u&password=p&db=d&schema=s&disablePlatformDetection=true";
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] request = exchange.getRequestBody().readAllBytes();
      ObjectNode reply = JSON.createObjectNode().put("success", true);
      ObjectNode data = reply.putObject("data");
      ArrayNode parameters = data.putArray("parameters");
      parameters.addObject().put("name", "CLIENT_RESULT_CHUNK_SIZE").put("value", 160);
      parameters.addObject().put("name", "CLIENT_MEMORY_LIMIT").put("value", 1536);
      parameters.addObject().put("name", "AUTOCOMMIT").put("value", true);
      String path = exchange.getRequestURI().getPath();
      if (path.endsWith("login-request")) {
        data.put("token", "t").put("masterToken", "t").put("masterValidityInSeconds", 14_400);
        data.put("sessionId", 1).put("serverVersion", "9.0.0");
        data.putObject("sessionInfo").put("databaseName", "D").put("schemaName", "S");
      } else if (path.endsWith("query-request")) {
        boolean zipped = "gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"));
        InputStream body = new ByteArrayInputStream(request);
        JsonNode query = JSON.readTree(zipped ? new GZIPInputStream(body) : body);
        lastSql = query.path("sqlText").asText();
        lastTag = query.at("/parameters/QUERY_TAG").asText();
        queries.incrementAndGet();
        result(lastSql, data);
      }
      byte[] bytes = JSON.writeValueAsBytes(reply);
      exchange.sendResponseHeaders(200, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  private static void result(String sql, ObjectNode data) {
    data.put("queryId", UUID.randomUUID().toString()).put("statementTypeId", 0x1000);
    data.put("queryResultFormat", "json").put("finalDatabaseName", "D").put("finalSchemaName", "S");
    ArrayNode rows = data.putArray("rowset");
    List<String> columns = new ArrayList<>(List.of("ID"));
    if (sql.regionMatches(true, 0, "show", 0, 4)) {
      columns = List.of("key", "value", "default", "level");
      rows.addArray().add("key").add(sql.contains("lazy") ? "true" : "").add("").add("");
    } else {
      int last =
          NEW_COLUMN
              .matcher(sql)
              .results()
              .mapToInt(c -> Integer.parseInt(c.group(1)))
              .max()
              .orElse(-1);
      for (int i = 0; i <= last; i++) {
        columns.add("C" + i);
      }
    }
    ArrayNode types = data.putArray("rowtype");
    for (String column : columns) {
      types.addObject().put("name", column).put("type", "text").put("nullable", true);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
