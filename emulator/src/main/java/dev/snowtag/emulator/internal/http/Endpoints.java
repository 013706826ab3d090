package dev.snowtag.emulator.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.Driver;
import dev.snowtag.emulator.internal.engine.Logins;
import dev.snowtag.emulator.internal.engine.Outcome;
import dev.snowtag.emulator.internal.engine.Query;
import dev.snowtag.emulator.internal.engine.Request;
import dev.snowtag.emulator.internal.engine.Session;
import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URISyntaxException;
import java.security.MessageDigest;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.NameValuePair;
import org.apache.hc.core5.http.io.HttpRequestHandler;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.net.URIBuilder;
import org.jspecify.annotations.Nullable;

/** Routes the driver's requests. Failures are replies too: the driver retries an HTTP error. */
final class Endpoints implements HttpRequestHandler {
  private static final Pattern RESULT = Pattern.compile("/queries/([^/]+)/result");
  private static final Pattern STATUS = Pattern.compile("/monitoring/queries/([^/]+)");
  private static final Pattern CHUNK = Pattern.compile("/chunks/([^/]+)/(\\d{1,9})");

  private final Account account;
  private final Duration delay;

  /** Chunks have a key of their own, as a result may be read after its session has ended. */
  private final String chunkKey = Logins.newSecret();

  Endpoints(Account account, Duration delay) {
    this.account = account;
    this.delay = delay;
  }

  @Override
  public void handle(ClassicHttpRequest request, ClassicHttpResponse response, HttpContext context)
      throws IOException {
    pause();
    ObjectNode reply;
    try {
      URIBuilder uri = new URIBuilder(request.getRequestUri());
      String path = requireNonNullElse(uri.getPath(), "");
      Matcher chunk = CHUNK.matcher(path);
      if (chunk.matches()) {
        sendChunk(chunk.group(1), Integer.parseInt(chunk.group(2)), request, response);
        return;
      }
      reply =
          path.equals("/session/v1/login-request")
              ? logIn(request, uri)
              : route(path, uri, request, account.logins().client(Requests.token(request)));
    } catch (SqlError e) {
      reply = Replies.failure(e, "");
    } catch (IOException | SQLException | URISyntaxException | RuntimeException e) {
      reply =
          Replies.failure(new SqlError(ErrorCode.REQUEST_FAILED, "The request failed: " + e), "");
    }
    response.setEntity(json(Requests.JSON.writeValueAsBytes(reply)));
  }

  private ObjectNode route(
      String path, URIBuilder uri, ClassicHttpRequest request, Logins.Client client)
      throws IOException, SQLException {
    switch (path) {
      case "/queries/v1/query-request" -> {
        return query(Requests.body(request, Requests.MAX_QUERY_BYTES), uri, client);
      }
      case "/queries/v1/abort-request" -> {
        String id = Requests.body(request, Requests.MAX_QUERY_BYTES).path("requestId").asText();
        account
            .queries()
            .idOfRequest(client.session(), id)
            .map(account.queries()::running)
            .ifPresent(Query::cancel);
      }
      case "/session" -> {
        if (parameter(uri, "delete").equals("true")) {
          account.logins().logOut(client);
        }
      }
      case "/session/heartbeat", "/telemetry/send" -> {}
      default -> {
        return aboutQuery(path, client.session());
      }
    }
    return Replies.success();
  }

  private ObjectNode logIn(ClassicHttpRequest request, URIBuilder uri) throws IOException {
    JsonNode data = Requests.body(request, Requests.MAX_LOGIN_BYTES).path("data");
    if (!data.hasNonNull("PASSWORD")) {
      throw SqlError.unsupported("logins without a password");
    }
    Session.Context wanted =
        new Session.Context(
            name(uri, "databaseName"),
            name(uri, "schemaName"),
            name(uri, "warehouse"),
            requireNonNullElse(name(uri, "roleName"), "SYSADMIN"));
    return Replies.login(
        account
            .logins()
            .logIn(
                data.path("LOGIN_NAME").asText(),
                data.path("PASSWORD").asText(),
                wanted,
                Requests.texts(data.path("SESSION_PARAMETERS")),
                driver(data)));
  }

  /** Drivers also list their connection's properties in the environment, which are not kept. */
  private static Driver driver(JsonNode login) {
    return new Driver(
        login.path("CLIENT_APP_ID").asText(),
        login.path("CLIENT_APP_VERSION").asText(),
        login.path("CLIENT_ENVIRONMENT") instanceof ObjectNode environment
            ? environment.retain("APPLICATION", "OS", "OS_VERSION", "JAVA_VERSION").toString()
            : "{}");
  }

  private ObjectNode query(JsonNode body, URIBuilder uri, Logins.Client client) throws IOException {
    Session session = client.session();
    Request request = Requests.query(parameter(uri, "requestId"), body);
    if (!parameter(uri, "retryCount").isEmpty()) {
      // The driver gave up waiting and sent it again. It must not run twice.
      Optional<String> earlier = account.queries().idOfRequest(session, request.id());
      if (earlier.isPresent()) {
        return request.async()
            ? Replies.accepted(earlier.get(), session)
            : result(earlier.get(), session);
      }
    }
    Query query = account.submit(session, request, client.parent());
    return request.async()
        ? Replies.accepted(query.id(), session)
        : Replies.result(query.await(), session, query.parameters(), account.address(), chunkKey);
  }

  private ObjectNode aboutQuery(String path, Session session) throws IOException {
    Matcher result = RESULT.matcher(path);
    Matcher status = STATUS.matcher(path);
    if (result.matches()) {
      return result(result.group(1), session);
    } else if (status.matches()) {
      String id = status.group(1);
      return Replies.status(account.queries().running(id), account.queries().finished(id));
    }
    throw SqlError.unsupported("the endpoint " + path);
  }

  private ObjectNode result(String queryId, Session session) throws IOException {
    Outcome outcome = account.queries().await(queryId);
    return Replies.result(outcome, session, session.parameters(), account.address(), chunkKey);
  }

  private void sendChunk(
      String queryId, int index, ClassicHttpRequest request, ClassicHttpResponse response)
      throws IOException {
    byte[] key = Requests.header(request, Replies.CHUNK_KEY_HEADER).getBytes(UTF_8);
    Outcome outcome = account.queries().finished(queryId);
    StoredResult rows = outcome == null ? null : outcome.rows();
    if (MessageDigest.isEqual(key, chunkKey.getBytes(UTF_8))
        && outcome != null
        && rows != null
        && index < rows.chunks().size()) {
      response.setEntity(new ByteArrayEntity(rows.chunk(index, outcome.format()), null));
    } else {
      response.setCode(HttpStatus.SC_NOT_FOUND);
    }
  }

  private void pause() throws InterruptedIOException {
    try {
      TimeUnit.NANOSECONDS.sleep(delay.toNanos());
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    }
  }

  private static ByteArrayEntity json(byte[] bytes) {
    return new ByteArrayEntity(bytes, ContentType.APPLICATION_JSON);
  }

  /** A name from the connection's properties. */
  private static @Nullable String name(URIBuilder uri, String parameter) {
    String text = parameter(uri, parameter);
    return text.isEmpty() ? null : ObjectName.exact(text);
  }

  private static String parameter(URIBuilder uri, String name) {
    NameValuePair pair = uri.getFirstQueryParam(name);
    return pair == null ? "" : requireNonNullElse(pair.getValue(), "");
  }
}
