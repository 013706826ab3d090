package dev.snowtag.tagging.limits;

import dev.snowtag.sqltext.SqlTokens;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rules of one file, and which of them fit a statement. Thread-safe. */
public final class Rules {
  public static final Rules NONE = new Rules(Collections.emptyList());

  private final List<Rule> all;
  private final Set<String> keys = new LinkedHashSet<>();
  private final List<KeyConditions> byKey = new ArrayList<>();

  Rules(List<Rule> all) {
    this.all = Collections.unmodifiableList(all);
    for (Rule rule : all) {
      keys.addAll(rule.conditions.keySet());
    }
    for (String key : keys) {
      byKey.add(new KeyConditions(key, all, keys.size()));
    }
  }

  /** In the order of the file. */
  public List<Rule> all() {
    return all;
  }

  /** The keys that the conditions read. */
  public Set<String> keys() {
    return Collections.unmodifiableSet(keys);
  }

  /**
   * The rules whose conditions all fit, in the order of the file.
   *
   * @param tag gives a key's value, and for {@link Rule#METHOD} the path
   */
  public List<Rule> fitting(Function<String, @Nullable String> tag) {
    BitSet fit = new BitSet(all.size());
    fit.set(0, all.size());
    for (KeyConditions conditions : byKey) {
      fit.and(conditions.allowedBy(tag.apply(conditions.key)));
    }
    List<Rule> fitting = new ArrayList<>();
    for (int i = fit.nextSetBit(0); i >= 0; i = fit.nextSetBit(i + 1)) {
      fitting.add(all.get(i));
    }
    return fitting;
  }

  /**
   * Whether this is what {@code commit}, {@code rollback} or {@code setAutoCommit} sends. To hold
   * one of those back would keep its transaction's locks.
   */
  public static boolean isNeverLimited(String sql) {
    SqlTokens tokens = new SqlTokens(sql);
    if (tokens.take("commit") || tokens.take("rollback")) {
      tokens.take("work");
    } else if (tokens.take("alter")
        && tokens.take("session")
        && tokens.take("set")
        && tokens.take("autocommit")
        && tokens.take("=")) {
      tokens.advance();
    } else {
      return false;
    }
    tokens.take(";");
    return tokens.atEnd();
  }
}
