package dev.snowtag.tagging;

import dev.snowtag.tagging.config.Options;
import dev.snowtag.tagging.contributors.Draft;
import dev.snowtag.tagging.listeners.QueryEvent;
import dev.snowtag.tagging.request.Outgoing;
import dev.snowtag.tagging.session.SessionTag;
import dev.snowtag.tagging.session.StoredCode;
import dev.snowtag.tagging.session.TagEffect;
import org.jspecify.annotations.Nullable;

/** Takes one request through its stages: contributors, the merger, listeners. Never throws. */
public final class TaggedRequest {
  private final Tagger tagger;
  private final Outgoing request;
  private @Nullable TagEffect effect;
  private @Nullable String tag;
  private @Nullable QueryEvent event;
  private boolean hasLentTag;

  /** Works out the tag, on the thread that sends the request. */
  public TaggedRequest(Tagger tagger, Outgoing request) {
    this.tagger = tagger;
    this.request = request;
    Options options = tagger.options;
    Draft draft = null;
    try {
      effect = TagEffect.of(request.sql());
      if (!options.enabled()) {
        // The session's tag is still followed, as a later attach may switch tagging on.
        return;
      }
      draft = tagger.draft(request.tracingWitness());
      if (StoredCode.hasReader()) {
        tagger
            .diagnostics()
            .warn(
                "This job created a view, column default, function or policy that calls"
                    + " CURRENT_QUERY_TAG(). Our tag would change its results, so from now on all"
                    + " queries keep the job's own.");
      } else if (!effect.mustGoUntagged()) {
        tag = tagger.merger().merge(draft, request.statementTag(), request.session());
      }
      if (tag != null && options.tagsChildren() && !effect.maySetTag()) {
        hasLentTag = ChildTags.lend(request, tag, tagger.diagnostics());
      }
    } catch (Throwable fault) {
      tagger.diagnostics().fault("building a tag", "some queries go untagged", fault);
    }
    if (draft != null) {
      event = new QueryEvent(request, draft, tag);
      tagger.listeners.started(event);
    }
  }

  /** The tag to send; null to leave the request as it is. */
  public @Nullable String tag() {
    return tag;
  }

  /** To be called when the request has returned or thrown. */
  public void finish(@Nullable Throwable failure) {
    if (event != null) {
      event.end(failure);
    }
    if (!request.isDescribe()) {
      updateSession(failure);
    }
    if (event != null) {
      tagger.listeners.finished(event);
    }
  }

  private void updateSession(@Nullable Throwable failure) {
    SessionTag session = request.session();
    try {
      if (effect == null) {
        session.obscure("a statement could not be read");
      } else {
        session.follow(effect, failure, !request.isAsync());
      }
      if (hasLentTag) {
        ChildTags.takeBack(request, tagger.diagnostics());
      }
    } catch (Throwable fault) {
      session.obscure("a statement could not be followed");
      tagger.diagnostics().fault("following the session's tag", "its queries go untagged", fault);
    }
  }
}
