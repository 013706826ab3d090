package dev.snowtag.tagging;

import dev.snowtag.tagging.contributors.Draft;
import dev.snowtag.tagging.request.Outgoing;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The one stage of a request that may hold it back: the agent's limits. */
public interface Gate {
  /** What was decided for one request. */
  interface Admission {
    /** What to throw in place of sending the request; null to send it. */
    @Nullable SQLException refusal();

    /** To be called on the request's thread, however it ends. */
    void ended(@Nullable Throwable failure);
  }

  /** May wait, and may add a key to the draft. */
  Admission admit(Outgoing request, Draft draft);
}
