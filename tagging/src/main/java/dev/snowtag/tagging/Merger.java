package dev.snowtag.tagging;

import dev.snowtag.tagging.caller.Caller;
import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.config.Options;
import dev.snowtag.tagging.contributors.Draft;
import dev.snowtag.tagging.session.SessionTag;
import dev.snowtag.tags.internal.format.PriorTag;
import dev.snowtag.tags.internal.format.TagFormat;
import org.jspecify.annotations.Nullable;

/** The second stage of a request: renders our keys beside the job's own tag. */
public final class Merger {
  private final Options options;
  private final Diagnostics diagnostics;
  private final TagFormat format;

  Merger(Options options, Diagnostics diagnostics) {
    this.options = options;
    this.diagnostics = diagnostics;
    format = options.format();
  }

  /**
   * The tag to send; null to leave the request as it is.
   *
   * @param statementTag the parameter that the job gave this statement
   */
  public @Nullable String merge(Draft draft, @Nullable String statementTag, SessionTag session) {
    PriorTag prior = priorToKeep(statementTag, session);
    String tag = prior == null ? null : render(draft, prior);
    if (prior != null && tag == null) {
      diagnostics.warn(
          "The job's own query tag leaves no room for ours in 2,000 bytes, so such queries keep"
              + " it as it is. Shorten it, or set existing=replace.");
    }
    return tag;
  }

  private @Nullable String render(Draft draft, PriorTag prior) {
    Caller caller = draft.caller();
    return caller == null
        ? format.render(draft.values(), prior)
        : caller.lastTag().render(format, draft.values(), prior);
  }

  /** Null to leave the query alone. */
  private @Nullable PriorTag priorToKeep(@Nullable String statementTag, SessionTag session) {
    if (options.replacesExisting()) {
      return PriorTag.NONE;
    }
    PriorTag prior = session.priorOf(statementTag);
    if (prior == null) {
      diagnostics.warn(
          "A connection's queries are left as they are: its own query tag cannot be known, because "
              + session.whyUnknown()
              + ". Set existing=replace to tag them anyway.");
      return null;
    }
    prior = prior.withoutAutomatic();
    return options.keepsExisting() && !prior.isEmpty() ? null : prior;
  }
}
