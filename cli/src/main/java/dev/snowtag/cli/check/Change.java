package dev.snowtag.cli.check;

import dev.snowtag.cli.remarks.Remark;
import dev.snowtag.cli.remarks.Remark.Level;
import dev.snowtag.cli.remarks.Remark.Rule;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a run differs from what is allowed.
 *
 * @param site null for the whole run; without a line for queries that are gone
 * @param budget which of the whole run's budgets it is about, if any
 * @param detail the same in whole sentences
 */
public record Change(
    Kind kind,
    @Nullable String site,
    @Nullable String sql,
    @Nullable Number expected,
    @Nullable Number actual,
    @Nullable String budget,
    String detail) {
  private static final String ACCEPT =
      "If it is meant, run the check with --update and commit the baseline.";

  public Remark finding() {
    Level level = kind.passes() ? Level.NOTE : Level.ERROR;
    return new Remark(rule(), level, site, detail, sql);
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
      case FEWER -> new Rule(id, "Fewer queries", "--update keeps the gain.");
      case GONE -> new Rule(id, "Not sent", "--update drops the entry.");
    };
  }

  /** The gravest first. */
  public enum Kind {
    FAILED,
    NEW,
    MORE,
    FEWER,
    GONE;

    public boolean passes() {
      return this == FEWER || this == GONE;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
