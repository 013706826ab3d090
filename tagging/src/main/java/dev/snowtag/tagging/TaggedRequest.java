package dev.snowtag.tagging;

import dev.snowtag.tagging.config.Options;
import dev.snowtag.tagging.contributors.Draft;
import dev.snowtag.tagging.listeners.QueryEvent;
import dev.snowtag.tagging.request.Outgoing;
import dev.snowtag.tagging.session.SessionTag;
import dev.snowtag.tagging.session.StoredCode;
import dev.snowtag.tagging.session.TagEffect;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Takes one request through its stages: contributors, a gate, the merger, listeners. Never throws.
 */
public final class TaggedRequest {
  private final Tagger tagger;
  private final Outgoing request;
  private @Nullable TagEffect effect;
  private @Nullable String tag;
  private @Nullable QueryEvent event;
  private Gate.@Nullable Admission admission;
  private boolean hasLentTag;

  /** Works out the tag, on the thread that sends the request. */
  public TaggedRequest(Tagger tagger, Outgoing request, @Nullable Gate gate) {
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
      if (gate != null) {
        admit(gate, draft);
      }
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
      if (tag != null && options.tagsChildren() && !effect.maySetTag() && refusal() == null) {
        hasLentTag = ChildTags.lend(request, tag, tagger.diagnostics());
      }
    } catch (Throwable fault) {
      tagger.diagnostics().fault("building a tag", "some queries go untagged", fault);
    }
    if (draft != null) {
      event = new QueryEvent(request, draft, tag, refusal() != null);
      tagger.listeners.started(event);
    }
  }

  /** The tag to send; null to leave the request as it is. */
  public @Nullable String tag() {
    return tag;
  }

  /** What to throw in place of sending the request; null to send it. */
  public @Nullable SQLException refusal() {
    return admission == null ? null : admission.refusal();
  }

  /** To be called when the request has returned or thrown. */
  public void finish(@Nullable Throwable failure) {
    if (event != null) {
      event.end(failure);
    }
    if (admission != null) {
      release(admission, failure);
    }
    if (!request.isDescribe() && refusal() == null) {
      updateSession(failure);
    }
    if (event != null) {
      tagger.listeners.finished(event);
    }
  }

  private void admit(Gate gate, Draft draft) {
    try {
      admission = gate.admit(request, draft);
    } catch (Throwable fault) {
      tagger.diagnostics().fault("applying the limits", "some statements go unlimited", fault);
    }
  }

  private void release(Gate.Admission admitted, @Nullable Throwable failure) {
    try {
      admitted.ended(failure);
    } catch (Throwable fault) {
      tagger.diagnostics().fault("following a transaction", "its statements may wait", fault);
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
