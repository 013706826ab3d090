package dev.snowtag.cli.cost;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.checkout.Checkout.Location;
import dev.snowtag.cli.cost.Rules.Rule;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Origin;
import dev.snowtag.cli.facts.TagKeys;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Works out the keys that history does not have: a site's owner, and what rules give. */
public final class Payers {
  public static final String OWNER = TagKeys.OWNER;
  private static final int MOST_NAMED = 5;

  private final List<String> keys;
  private final @Nullable Checkout checkout;
  private final List<String> inputs;
  private final Map<Origin, Optional<String>> owners = new HashMap<>();
  private final Set<String> missing = new TreeSet<>();
  private final Set<String> unowned = new TreeSet<>();
  private final Set<String> remarks = new LinkedHashSet<>();
  private final Set<Long> usedLines = new TreeSet<>();
  private @Nullable Rules rules;

  /**
   * @param checkout without one, {@code owner} is a key of the tag like any other
   */
  Payers(List<String> keys, @Nullable Rules rules, @Nullable Checkout checkout) {
    this.keys = keys;
    this.rules = rules;
    this.checkout = checkout;
    Set<String> needed = new LinkedHashSet<>(keys);
    if (rules != null) {
      needed.addAll(rules.inputs());
    }
    if (checkout != null && needed.contains(OWNER)) {
      checkout.requireOwners();
    }
    inputs = List.copyOf(needed);
  }

  List<String> keys() {
    return keys;
  }

  /** The keys to read from history. */
  List<String> inputs() {
    return inputs;
  }

  /** Defines the key anew, so as to note what has no owner. Call it before the facts are read. */
  void defineOwner(History history) {
    Checkout code = checkout;
    if (code != null && inputs.contains(OWNER)) {
      history.define(
          OWNER, origin -> owners.computeIfAbsent(origin, it -> owner(code, it)).orElse(null));
    }
  }

  /** A column of the rules is for people if it reads like that, and no query has such a key. */
  void passOverRemarks(Facts facts) {
    for (String column : rules == null ? List.<String>of() : rules.inputs()) {
      String uses = "SELECT COUNT(" + TagKeys.column(column) + ") AS uses FROM all_facts";
      if (rules != null
          && !(column.equals(OWNER) && checkout != null)
          && rules.readsAsProse(column)
          && facts.one(uses, row -> row.number("uses") == 0)) {
        remarks.add(column);
        rules = rules.without(column);
      }
    }
  }

  /** Whether history need not have this key, since rules give it or it is a column of remarks. */
  boolean isGiven(String key) {
    return remarks.contains(key) || (rules != null && rules.key().equals(key));
  }

  /** The values of the keys, for work with these values of the inputs. */
  List<@Nullable String> of(List<@Nullable String> inputValues) {
    Map<String, @Nullable String> work = new HashMap<>();
    for (int i = 0; i < inputs.size(); i++) {
      work.put(inputs.get(i), inputValues.get(i));
    }
    if (rules != null && work.get(rules.key()) == null) {
      Optional<Rule> rule = rules.find(work::get);
      rule.ifPresent(it -> usedLines.add(it.line()));
      work.put(rules.key(), rule.map(Rule::value).orElse(null));
    }
    List<@Nullable String> values = new ArrayList<>();
    keys.forEach(key -> values.add(work.get(key)));
    return values;
  }

  /** What found no payer so far, a sentence each. */
  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (!missing.isEmpty()) {
      notes.add(
          "No owner, as the class is not in the checkout, or is there twice: " + few(missing));
    }
    if (!unowned.isEmpty()) {
      notes.add("No owner, as CODEOWNERS names none: " + few(unowned));
    }
    if (!remarks.isEmpty()) {
      notes.add(
          "Columns of the rules that are no key, and were taken for remarks: " + few(remarks));
    }
    List<String> unused =
        Optional.ofNullable(rules).map(Rules::rules).orElse(List.of()).stream()
            .filter(rule -> !usedLines.contains(rule.line()))
            .map(rule -> "line " + rule.line())
            .toList();
    if (!unused.isEmpty()) {
      notes.add("Rules that gave no work to anyone: " + few(unused));
    }
    return notes;
  }

  private Optional<String> owner(Checkout code, Origin origin) {
    String site = origin.latestSite();
    if (site == null) {
      return Optional.empty();
    }
    Location location = code.locate(site, origin.shape(), origin.innerMethod()).orElse(null);
    if (location == null) {
      missing.add(site.replaceFirst("\\.[^.]*$", ""));
      return Optional.empty();
    }
    Optional<String> owner = code.owner(location);
    if (owner.isEmpty()) {
      unowned.add(location.path());
    }
    return owner;
  }

  private static String few(Collection<String> names) {
    int more = names.size() - MOST_NAMED;
    return names.stream().limit(MOST_NAMED).collect(joining(", "))
        + (more > 0 ? " and " + more + " more." : ".");
  }
}
