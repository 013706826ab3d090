package dev.snowtag.core.types;

/** A cloud's temporary credentials. It is no record, so that its text shows no secret. */
public final class CloudProviderToken {
  private final String accessKeyId;
  private final String secretAccessKey;
  private final String token;

  public CloudProviderToken(String accessKeyId, String secretAccessKey, String token) {
    this.accessKeyId = accessKeyId;
    this.secretAccessKey = secretAccessKey;
    this.token = token;
  }

  public String getAccessKeyId() {
    return accessKeyId;
  }

  public String getSecretAccessKey() {
    return secretAccessKey;
  }

  public String getToken() {
    return token;
  }
}
