package dev.snowtag.cli.check;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.checkout.Checkout.Location;
import dev.snowtag.cli.remarks.Remark;
import dev.snowtag.cli.remarks.Remark.Level;
import dev.snowtag.cli.remarks.Remark.Rule;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a run differs from what is allowed.
 *
 * @param site null for the whole run; without a line for queries that are gone
 * @param budget which of the whole run's budgets it is about, if any
 * @param lines the same in whole sentences, on several lines
 * @param sent the queries, where it is about their SQL and not about a loop further out
 */
record Change(
    Kind kind,
    String step,
    @Nullable String site,
    @Nullable String sql,
    @Nullable Number expected,
    @Nullable Number actual,
    @Nullable String budget,
    String lines,
    @Nullable Sent sent) {
  private static final String ACCEPT =
      "If it is meant, run the check with --update and commit the baseline.";

  static Change ofRun(
      Kind kind,
      @Nullable Number expected,
      @Nullable Number actual,
      @Nullable String budget,
      String detail) {
    return new Change(kind, Entry.NO_STEP, null, null, expected, actual, budget, detail, null);
  }

  String detail() {
    return lines.replace('\n', ' ');
  }

  /** By how many queries it differs. */
  double size() {
    return expected == null || actual == null
        ? 0
        : Math.abs(actual.doubleValue() - expected.doubleValue());
  }

  /** A loop is a matter of the code, and other SQL a matter of the file that has it. */
  Optional<Location> placeIn(Checkout checkout) {
    return sent == null || (kind == Kind.MORE && sent.innerMethod() != null)
        ? Optional.ofNullable(site).flatMap(checkout::locate)
        : checkout.locate(site, sent.shape(), sent.innerMethod());
  }

  Remark remark(Optional<Checkout> checkout) {
    Level level = kind.passes() ? Level.NOTE : Level.ERROR;
    return new Remark(
        rule(), level, site, detail(), sql, checkout.flatMap(this::placeIn).orElse(null));
  }

  private Rule rule() {
    if (budget != null) {
      return new Rule("budget", "Over budget", "Make the run cheaper, or raise its budget.");
    }
    String id = kind.toString();
    return switch (kind) {
      case FAILED -> new Rule(id, "Failure", "A query failed, or the run did not end well.");
      case NEW -> new Rule(id, "New SQL", "The baseline lacks this SQL. " + ACCEPT);
      case MORE -> new Rule(id, "More queries", "Look for a new loop on the path. " + ACCEPT);
      case MOVED -> new Rule(id, "Moved", "--update puts the entry under its new method.");
      case FEWER -> new Rule(id, "Fewer queries", "--update keeps the gain.");
      case GONE -> new Rule(id, "Not sent", "--update drops the entry.");
    };
  }

  /** The gravest first. */
  enum Kind {
    FAILED,
    NEW,
    MORE,
    MOVED,
    FEWER,
    GONE;

    boolean passes() {
      return compareTo(MOVED) >= 0;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
