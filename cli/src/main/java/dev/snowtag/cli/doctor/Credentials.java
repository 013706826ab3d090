package dev.snowtag.cli.doctor;

import dev.snowtag.cli.output.Secrets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import net.snowflake.client.api.driver.SnowflakeDriver;
import net.snowflake.client.internal.config.ConnectionParameters;
import net.snowflake.client.internal.driver.AutoConfigurationHelper;

/** A login in the form that every driver takes, also one that cannot read connections.toml. */
final class Credentials {
  final String url;
  final Properties properties = new Properties();

  Credentials(String jdbcUrl) throws SQLException {
    ConnectionParameters resolved =
        AutoConfigurationHelper.resolveConnectionParameters(jdbcUrl, new Properties());
    url = resolved.getUrl();
    for (String name : resolved.getParams().stringPropertyNames()) {
      properties.setProperty(name, resolved.getParams().getProperty(name));
    }
  }

  /** A session on which nothing has run. */
  Connection connect() throws SQLException {
    return new SnowflakeDriver().connect(url, (Properties) properties.clone());
  }

  Secrets secrets() {
    List<String> settings = new ArrayList<>(List.of(url));
    properties.forEach((name, value) -> settings.add(name + "=" + value));
    return new Secrets(settings);
  }
}
