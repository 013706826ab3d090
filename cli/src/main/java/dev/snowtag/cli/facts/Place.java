package dev.snowtag.cli.facts;

import org.jspecify.annotations.Nullable;

/** Where in a job's code a query came from. */
public record Place(
    @Nullable String site,
    @Nullable String scope,
    @Nullable String caller,
    @Nullable String line,
    @Nullable String via) {
  public static final Place NOWHERE = new Place(null, null, null, null, null);

  /** Such as {@code com.acme.Db.update:42 < OrderJob.load < OrderJob.main}. */
  public String full() {
    return (caller == null ? "(no caller)" : caller)
        + (line == null ? "" : ":" + line)
        + (via == null ? "" : " < " + via);
  }

  /** The site without its package, such as {@code OrderJob.load:12}. */
  public String brief() {
    return site == null ? full() : Frames.brief(site);
  }

  /** The line, where it is a number: the job's own tag may use the key for something else. */
  public @Nullable Integer lineNumber() {
    return line != null && line.matches("\\d{1,9}") ? Integer.valueOf(line) : null;
  }

  /** The same place in another version of the code, where lines may have moved. */
  public Place withoutLine() {
    return new Place(null, scope, caller, null, via);
  }

  /** The site without its line; empty where there is none. */
  public String siteMethod() {
    return site == null ? "" : Frames.method(site);
  }

  /** Orders the statements of one place: by the site's line, and then by the caller's. */
  public long position() {
    String siteLine = site == null ? "" : site.substring(site.lastIndexOf(':') + 1);
    Integer own = lineNumber();
    return (siteLine.matches("\\d{1,9}") ? Long.parseLong(siteLine) << Integer.SIZE : 0)
        + (own == null ? 0 : own);
  }

  /** Whether this is the other place, or that with more callers above it or a scope around it. */
  public boolean addsTo(Place other) {
    return (other.scope == null || other.scope.equals(scope))
        && (other.via == null || (via + " < ").startsWith(other.via + " < "));
  }
}
