package dev.snowtag.emulator.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Who may log in, and which session each token stands for. Thread-safe. */
public final class Logins {
  /**
   * A logged-in driver.
   *
   * @param parent the query that it works for, if it joined that query's session
   */
  public record Client(String token, Session session, @Nullable Query parent) {}

  private static final SecureRandom RANDOM = new SecureRandom();

  private final Account account;
  private final String password;
  private final AtomicLong sessionIds = new AtomicLong(System.currentTimeMillis() * 1000);
  private final Map<String, Client> clients = new ConcurrentHashMap<>();
  private final Map<String, Query> invitations = new ConcurrentHashMap<>();

  Logins(Account account, String password) {
    this.account = account;
    this.password = password;
  }

  /** Text that nobody can guess, and that needs no escaping anywhere. */
  public static String newSecret() {
    byte[] bytes = new byte[16];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  /**
   * Any user may log in with the password. A database or schema that does not exist is left out,
   * unless the driver asks for a check.
   */
  public Client logIn(
      String user,
      String given,
      Session.Context wanted,
      Map<String, String> parameters,
      Driver driver) {
    Query call = invitations.remove(given);
    if (call != null) {
      return admit(call.session(), call);
    } else if (user.isEmpty()
        || !MessageDigest.isEqual(given.getBytes(UTF_8), password.getBytes(UTF_8))) {
      throw new SqlError(ErrorCode.WRONG_PASSWORD, "Incorrect username or password was specified.");
    }
    Session.Context context = existing(wanted);
    if (Boolean.parseBoolean(parameters.get("CLIENT_VALIDATE_DEFAULT_PARAMETERS"))) {
      validate(wanted, context);
    }
    Session session = open(user, context);
    session.parameters().set(Parameter.known(parameters));
    account.sessionOpened(session, driver);
    return admit(session, null);
  }

  /** A session that no driver has logged in to, such as a task's. */
  public Session open(String user, Session.Context context) {
    return new Session(
        sessionIds.incrementAndGet(), user.toUpperCase(Locale.ROOT), context, account);
  }

  public Client client(String token) {
    Client client = clients.get(token);
    if (client == null) {
      throw new SqlError(
          ErrorCode.SESSION_GONE,
          "Session no longer exists. New login required to access the service.");
    }
    return client;
  }

  public void logOut(Client client) throws SQLException, IOException {
    if (clients.remove(client.token()) != null && client.parent() == null) {
      account.closeSession(client.session());
    }
  }

  /** A password that logs in to a running query's session, once. */
  String invite(Query call) {
    String secret = newSecret();
    invitations.put(secret, call);
    return secret;
  }

  /** Shuts out whoever was invited by a query that has ended. */
  void revoke(Query call) {
    invitations.values().removeIf(query -> query == call);
    clients.values().removeIf(client -> client.parent() == call);
  }

  private Client admit(Session session, @Nullable Query parent) {
    Client client = new Client(newSecret(), session, parent);
    clients.put(client.token(), client);
    return client;
  }

  private void validate(Session.Context wanted, Session.Context found) {
    String missing = null;
    if (wanted.database() != null && found.database() == null) {
      missing = "database";
    } else if (wanted.database() != null && wanted.schema() != null && found.schema() == null) {
      missing = "schema";
    } else if (wanted.warehouse() != null
        && !account.warehouses().byName().containsKey(wanted.warehouse())) {
      missing = "warehouse";
    }
    if (missing != null) {
      throw new SqlError(
          ErrorCode.LOGIN_OBJECT_NOT_FOUND,
          "The requested " + missing + " does not exist or not authorized.");
    }
  }

  private Session.Context existing(Session.Context wanted) {
    String database = wanted.database();
    if (database == null || !account.catalog().databases().contains(database)) {
      return wanted.in(null, null);
    }
    String schema = requireNonNullElse(wanted.schema(), "PUBLIC");
    return wanted.in(database, account.schemas(database).contains(schema) ? schema : null);
  }
}
