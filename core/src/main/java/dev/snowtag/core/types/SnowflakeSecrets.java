package dev.snowtag.core.types;

import org.jspecify.annotations.Nullable;

/** The secrets that a routine's SECRETS clause names, as it reads them inside Snowflake. */
public class SnowflakeSecrets {
  private final @Nullable HandlerRuntime secrets;

  /** For a test's double, which overrides the methods. */
  public SnowflakeSecrets() {
    this(null);
  }

  private SnowflakeSecrets(@Nullable HandlerRuntime secrets) {
    this.secrets = secrets;
  }

  public static SnowflakeSecrets newInstance() {
    return new SnowflakeSecrets(HandlerRuntime.newInstance("SnowflakeSecrets"));
  }

  /** Such as {@code GENERIC_STRING}, {@code PASSWORD} or {@code OAUTH2}. */
  public String getSecretType(String secretName) {
    return HandlerRuntime.required(secrets).text("getSecretType", secretName);
  }

  public String getGenericSecretString(String secretName) {
    return HandlerRuntime.required(secrets).text("getGenericSecretString", secretName);
  }

  public String getOAuthAccessToken(String secretName) {
    return HandlerRuntime.required(secrets).text("getOAuthAccessToken", secretName);
  }

  public UsernamePassword getUsernamePassword(String secretName) {
    HandlerRuntime login =
        HandlerRuntime.required(secrets).object("getUsernamePassword", secretName);
    return new UsernamePassword(login.text("getUsername"), login.text("getPassword"));
  }

  public CloudProviderToken getCloudProviderToken(String secretName) {
    HandlerRuntime token =
        HandlerRuntime.required(secrets).object("getCloudProviderToken", secretName);
    return new CloudProviderToken(
        token.text("getAccessKeyId"), token.text("getSecretAccessKey"), token.text("getToken"));
  }
}
