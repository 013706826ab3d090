package dev.snowtag.agent.limits;

import dev.snowtag.tagging.contributors.Draft;
import dev.snowtag.tagging.limits.Rule;
import dev.snowtag.tagging.request.Outgoing;
import dev.snowtag.tags.internal.format.Keys;
import dev.snowtag.tags.internal.format.PriorTag;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The keys that a reader would find in a statement's tag, before that tag is written. */
final class TagValues implements Function<String, @Nullable String> {
  private final Outgoing request;
  private final Map<String, String> ours;
  private @Nullable PriorTag prior;

  TagValues(Outgoing request, Draft draft) {
    this.request = request;
    ours = draft.values();
  }

  @Override
  public @Nullable String apply(String key) {
    if (key.equals(Rule.METHOD)) {
      return ours.getOrDefault(Keys.PATH, ours.get(Keys.CALLER));
    }
    String value = ours.get(key);
    if (value == null) {
      value = prior().value(key);
    }
    return value != null ? value : ours.get(Keys.CLASH_PREFIX + key);
  }

  private PriorTag prior() {
    if (prior == null) {
      prior = request.session().priorOf(request.statementTag());
      prior = prior == null ? PriorTag.NONE : prior;
    }
    return prior;
  }
}
