package dev.snowtag.cli.diff;

import dev.snowtag.cli.facts.Place;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one place in the code behaved in two runs. A side is null where it did not run there.
 *
 * @param place with the line at which the runs part
 * @param contrasts for each way in which they differ, the first statement that shows it
 */
public record Difference(
    Place place,
    @Nullable PlaceActivity a,
    @Nullable PlaceActivity b,
    Map<Aspect, Contrast> contrasts) {
  /** The ways to differ, the gravest first. */
  public enum Aspect {
    OUTCOME,
    SQL,
    MISSING,
    /** The statement came before another in one run, and after it in the other. */
    ORDER,
    ROWS,
    QUERIES,
    TIME,
    /** The same SQL with other literals, as most runs have. */
    VALUES;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A statement's part in each run; for {@code ORDER}, the two that swapped. */
  public record Contrast(@Nullable PlaceActivity a, @Nullable PlaceActivity b) {}

  public Set<Aspect> aspects() {
    return contrasts.keySet();
  }

  /** Whether the runs differ here in more than the literals of their SQL. */
  public boolean matters() {
    return aspects().stream().anyMatch(aspect -> aspect != Aspect.VALUES);
  }

  /** A statement of run A that run B does not have. */
  public @Nullable String sqlOfA() {
    Contrast contrast = aboutSql();
    return contrast == null ? null : example(contrast.a());
  }

  /** A statement of run B that run A does not have. */
  public @Nullable String sqlOfB() {
    Contrast contrast = aboutSql();
    return contrast == null ? null : example(contrast.b());
  }

  public static @Nullable String example(@Nullable PlaceActivity activity) {
    return activity == null ? null : activity.tallies().get(0).example();
  }

  private @Nullable Contrast aboutSql() {
    return contrasts.getOrDefault(
        Aspect.SQL, contrasts.getOrDefault(Aspect.MISSING, contrasts.get(Aspect.VALUES)));
  }
}
