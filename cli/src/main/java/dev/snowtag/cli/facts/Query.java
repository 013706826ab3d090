package dev.snowtag.cli.facts;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One statement of history.
 *
 * @param parentId the {@code CALL} or multi-statement request that it ran inside
 * @param ambiguous whether another request of its session could be the parent
 * @param unitId equal for the queries of one unit of work, such as a request
 * @param tag the values of the built-in keys, and of {@code query_tag}
 * @param retried whether it failed, and a retry mended it
 * @param rows those that it changed, or else returned
 */
public record Query(
    String id,
    @Nullable String parentId,
    boolean ambiguous,
    Origin origin,
    long unitId,
    Map<String, String> tag,
    Map<String, String> labels,
    Outcome outcome,
    boolean retried,
    @Nullable String errorCode,
    @Nullable String errorMessage,
    long startMs,
    long endMs,
    @Nullable Long compileMs,
    @Nullable Long queueMs,
    @Nullable Long blockedMs,
    @Nullable Long executionMs,
    @Nullable Long rows,
    @Nullable Long bytesScanned,
    @Nullable String warehouse,
    @Nullable Long session,
    @Nullable String user,
    @Nullable String database,
    @Nullable String schema,
    @Nullable String sql) {
  public long elapsedMs() {
    return endMs - startMs;
  }

  /** Its path, outermost first. */
  public List<String> frames() {
    return origin.frames();
  }

  public Place place() {
    return new Place(
        origin.site(), tag.get("scope"), tag.get("caller"), tag.get("line"), tag.get("via"));
  }
}
