package dev.snowtag.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.account.AccountDatabase;
import dev.snowtag.cli.source.account.Login;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where history comes from. With nothing set: the URL in the environment, else the default
 * connection.
 */
public record Source(
    @Nullable String connection, @Nullable String url, @Nullable Path csv, @Nullable Path journal) {
  public static final String URL_VARIABLE = "SNOWTAG_URL";

  public Source {
    if (Stream.of(connection, url, csv).filter(Objects::nonNull).count() > 1) {
      throw Failure.badInput("Give one source: a connection, a URL or an exported file.");
    }
    if (csv != null && journal != null) {
      throw Failure.badInput("A journal can be joined to an account, but not to an export.");
    }
  }

  public boolean isDefault() {
    return connection == null && url == null && csv == null && journal == null;
  }

  /** A journal stands alone unless an account is named beside it. */
  public boolean hasAccount() {
    return connection != null || url != null || isDefault();
  }

  /** The account's URL, which for an entry of connections.toml is the driver's form for one. */
  public String jdbcUrl() {
    String given = givenUrl();
    if (given == null) {
      return Login.FROM_FILE
          + (connection == null ? "" : "?connectionName=" + URLEncoder.encode(connection, UTF_8));
    } else if (!given.startsWith("jdbc:snowflake:")) {
      throw Failure.badInput("The URL must start with jdbc:snowflake://.");
    }
    return given;
  }

  private @Nullable String givenUrl() {
    return isDefault() ? System.getenv(URL_VARIABLE) : url;
  }

  public AccountDatabase connect() {
    String jdbcUrl = jdbcUrl();
    try {
      return Login.to(jdbcUrl);
    } catch (Failure e) {
      throw givenUrl() == null ? Failure.explaining(e, e.getMessage() + "\n" + whereItLooked()) : e;
    }
  }

  private String whereItLooked() {
    String file = " of connections.toml, in $SNOWFLAKE_HOME or ~/.snowflake.";
    return connection == null
        ? "With no --connection, --url, --from or --journal, the source is the default connection"
            + file
        : "The source is the connection [" + connection + "]" + file;
  }
}
