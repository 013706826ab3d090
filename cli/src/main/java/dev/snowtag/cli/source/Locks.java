package dev.snowtag.cli.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What Snowflake itself says of locks. */
public interface Locks {
  /**
   * A query's wait for a lock.
   *
   * @param heldSinceMs about when the holder's statement ran
   */
  record Wait(String waiterId, String resource, @Nullable String holderId, long heldSinceMs) {}

  /** The waits of this moment whose holder the role may see. */
  List<Wait> now();

  /** What would name the holder of a wait that {@link #now} lacks, as a sentence. */
  String whyNotNow();

  /** The past waits of the queries whose IDs this subquery gives. */
  List<Wait> past(String ids);

  /** What would name the holder of a wait that {@link #past} lacks, as a sentence. */
  String whyNotPast();
}
