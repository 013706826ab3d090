package dev.snowtag.core.types;

/** A secret of the type PASSWORD. It is no record, so that its text shows no secret. */
public final class UsernamePassword {
  private final String username;
  private final String password;

  public UsernamePassword(String username, String password) {
    this.username = username;
    this.password = password;
  }

  public String getUsername() {
    return username;
  }

  public String getPassword() {
    return password;
  }
}
