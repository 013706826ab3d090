package dev.snowtag.tagging.app;

import org.jspecify.annotations.Nullable;

/** An application's name, and the build of it that runs. */
public final class Application {
  public final String name;
  public final @Nullable String version;
  public final @Nullable String commit;

  Application(String name, @Nullable String version, @Nullable String commit) {
    this.name = name;
    this.version = version;
    this.commit = commit;
  }

  /** This one, but for the name and version that are given. */
  Application with(@Nullable String otherName, @Nullable String otherVersion) {
    if (otherName == null && otherVersion == null) {
      return this;
    }
    return new Application(
        otherName != null ? otherName : name,
        otherVersion != null ? otherVersion : version,
        commit);
  }
}
