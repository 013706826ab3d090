package dev.snowtag.cli.remarks;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.checkout.Checkout.Location;
import dev.snowtag.cli.output.Words;
import dev.snowtag.sqltext.Shape;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One remark on a site. Its texts are plain, and each form escapes them.
 *
 * @param site null for a remark on the whole run
 * @param message whole sentences
 * @param sql only its shape is ever printed, since remarks are made to be shared
 * @param at its place in the checkout, where the site and the SQL do not give it
 */
public record Remark(
    Rule rule,
    Level level,
    @Nullable String site,
    String message,
    @Nullable String sql,
    @Nullable Location at) {
  public Remark(
      Rule rule, Level level, @Nullable String site, String message, @Nullable String sql) {
    this(rule, level, site, message, sql, null);
  }

  Optional<Location> placeIn(Checkout checkout) {
    if (at != null) {
      return Optional.of(at);
    }
    return sql == null
        ? Optional.ofNullable(site).flatMap(checkout::locate)
        : checkout.locate(site, Shape.of(sql), null);
  }

  /** Its SQL with no value, in at most so many characters. */
  Optional<String> shape(int length) {
    return Optional.ofNullable(sql).map(text -> Words.cut(Shape.of(text).text(), length));
  }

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
