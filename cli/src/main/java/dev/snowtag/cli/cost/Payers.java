package dev.snowtag.cli.cost;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.checkout.Checkout.Location;
import dev.snowtag.cli.cost.Rules.Rule;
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
  public static final String OWNER = "owner";
  private static final int MOST_NAMED = 5;

  private final List<String> keys;
  private final @Nullable Rules rules;
  private final @Nullable Checkout checkout;
  private final List<String> inputs;

  private final Map<String, Optional<String>> owners = new HashMap<>();
  private final Set<String> missing = new TreeSet<>();
  private final Set<String> unowned = new TreeSet<>();
  private final Set<Rule> unused = new LinkedHashSet<>();

  /**
   * @param checkout without one, {@code owner} is a key of the tag like any other
   */
  public Payers(List<String> keys, @Nullable Rules rules, @Nullable Checkout checkout) {
    this.keys = keys;
    this.rules = rules;
    Set<String> needed = new LinkedHashSet<>(keys);
    if (rules != null) {
      needed.addAll(rules.inputs());
      unused.addAll(rules.rules());
    }
    this.checkout = needed.contains(OWNER) ? checkout : null;
    if (this.checkout != null) {
      this.checkout.requireOwners();
      needed.remove(OWNER);
      needed.add(TagKeys.SITE);
    }
    inputs = List.copyOf(needed);
  }

  public List<String> keys() {
    return keys;
  }

  /** The keys to read from history. */
  public List<String> inputs() {
    return inputs;
  }

  /** Whether history need not have this key, since rules give it. */
  public boolean isGiven(String key) {
    return rules != null && rules.key().equals(key);
  }

  /** The values of the keys, for work with these values of the inputs. */
  List<@Nullable String> of(List<@Nullable String> inputValues) {
    Map<String, @Nullable String> work = new HashMap<>();
    for (int i = 0; i < inputs.size(); i++) {
      work.put(inputs.get(i), inputValues.get(i));
    }
    String site = work.get(TagKeys.SITE);
    Checkout code = checkout;
    if (code != null && site != null) {
      work.put(OWNER, owners.computeIfAbsent(site, it -> owner(code, it)).orElse(null));
    }
    if (rules != null && work.get(rules.key()) == null) {
      Rule rule = rules.find(work::get).orElse(null);
      unused.remove(rule);
      work.put(rules.key(), rule == null ? null : rule.value());
    }
    List<@Nullable String> values = new ArrayList<>();
    keys.forEach(key -> values.add(work.get(key)));
    return values;
  }

  /** What found no payer so far, a sentence each. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (!missing.isEmpty()) {
      notes.add(
          "No owner, as the class is not in the checkout, or is there twice: " + few(missing));
    }
    if (!unowned.isEmpty()) {
      notes.add("No owner, as CODEOWNERS names none: " + few(unowned));
    }
    if (!unused.isEmpty()) {
      notes.add(
          "Rules that gave no work to anyone: "
              + few(unused.stream().map(rule -> "line " + rule.line()).toList()));
    }
    return notes;
  }

  private Optional<String> owner(Checkout code, String site) {
    Location location = code.locate(site).orElse(null);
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
