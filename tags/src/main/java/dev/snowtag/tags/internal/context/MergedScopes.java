package dev.snowtag.tags.internal.context;

import dev.snowtag.tags.internal.format.Keys;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names and labels that a chain of scopes comes to. */
final class MergedScopes {
  /** More than a tag has room for. Each round of a task may add a name that is new. */
  private static final int MAX_HANDED_NAMES = 256;

  private final List<String> names = new ArrayList<>();
  private final Map<String, String> labels = new LinkedHashMap<>();

  MergedScopes(@Nullable Object @Nullable [] innermost) {
    Deque<String[]> outermostFirst = new ArrayDeque<>();
    for (@Nullable Object[] node = innermost; node != null; node = Scope.outer(node)) {
      if (!Scope.isStep(node)) {
        outermostFirst.push(Scope.pairs(node));
      }
    }
    boolean startsTask = false;
    for (String[] pairs : outermostFirst) {
      startsTask |= pairs.length == 0;
      for (int i = 0; i < pairs.length; i += 2) {
        if (pairs[i].equals(Keys.SCOPE)) {
          addName(pairs[i + 1], startsTask);
          startsTask = false;
        } else {
          labels.put(pairs[i], pairs[i + 1]);
        }
      }
    }
  }

  /** A task that starts with a name that it was handed is the next round of that scope. */
  private void addName(String name, boolean startsTask) {
    int lastRound = startsTask ? names.lastIndexOf(name) : -1;
    if (lastRound >= 0) {
      names.subList(lastRound, names.size()).clear();
    }
    names.add(name);
  }

  Map<String, String> values() {
    Map<String, String> values = new LinkedHashMap<>(labels);
    values.put(Keys.SCOPE, String.join("/", names));
    return values;
  }

  /** The keys and values of one node that stands for the whole chain. */
  String[] pairs() {
    List<String> pairs = new ArrayList<>();
    for (String name : names.subList(Math.max(0, names.size() - MAX_HANDED_NAMES), names.size())) {
      Collections.addAll(pairs, Keys.SCOPE, name);
    }
    for (Map.Entry<String, String> label : labels.entrySet()) {
      Collections.addAll(pairs, label.getKey(), label.getValue());
    }
    return pairs.toArray(new String[0]);
  }
}
