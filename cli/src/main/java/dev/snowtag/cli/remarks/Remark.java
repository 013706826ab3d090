package dev.snowtag.cli.remarks;

import org.jspecify.annotations.Nullable;

/**
 * One remark on a site. Its texts are plain, and each form escapes them.
 *
 * @param site null for a remark on the whole run
 * @param message whole sentences
 */
public record Remark(
    Rule rule, Level level, @Nullable String site, String message, @Nullable String sql) {
  /**
   * A kind of finding.
   *
   * @param id such as {@code n-plus-one}; it must stay the same from release to release
   * @param help what to do about any finding of this kind
   */
  public record Rule(String id, String title, String help) {}

  /** SARIF's levels. */
  public enum Level {
    ERROR,
    WARNING,
    NOTE
  }
}
