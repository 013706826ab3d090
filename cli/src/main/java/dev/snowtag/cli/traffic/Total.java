package dev.snowtag.cli.traffic;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Some queries, added up.
 *
 * @param credits null where the source cannot tell
 */
public record Total(long queries, long elapsedMs, @Nullable Double credits) {
  public static final Total NONE = new Total(0, 0, null);

  public static Total of(Collection<Use> uses) {
    return uses.stream().map(Use::total).reduce(NONE, Total::plus);
  }

  public Total plus(Total other) {
    Double more = other.credits;
    Double sum = credits == null ? more : Double.valueOf(credits + (more == null ? 0 : more));
    return new Total(queries + other.queries, elapsedMs + other.elapsedMs, sum);
  }
}
