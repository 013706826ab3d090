package dev.snowtag.cli.facts;

import dev.snowtag.sqltext.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One statement as one path of one application sends it, whatever its literals are. Several origins
 * may have one path and one shape, as the engine masks less than a shape does.
 */
public final class Origin {
  /** For an untagged query whose shape was not asked for. */
  static final Origin NONE = new Origin(0, null, Place.NOWHERE, List.of(), Shape.UNKNOWN, null, "");

  private final long id;
  private final @Nullable String app;
  private final Place call;
  private final List<String> frames;
  private final Shape shape;
  private final @Nullable String example;
  private final String exampleId;
  private int siteIndex = -1;
  private @Nullable String site;
  private @Nullable String siteMethod;
  private @Nullable String latestSite;

  Origin(
      long id,
      @Nullable String app,
      Place call,
      List<String> frames,
      Shape shape,
      @Nullable String example,
      String exampleId) {
    this.id = id;
    this.app = app;
    this.call = call;
    this.frames = frames;
    this.shape = shape;
    this.example = example;
    this.exampleId = exampleId;
  }

  /** Its value of {@link Fact#ORIGIN_ID}. */
  public long id() {
    return id;
  }

  public @Nullable String app() {
    return app;
  }

  /** Its path, outermost first. An untagged query has none. */
  public List<String> frames() {
    return frames;
  }

  /** The innermost frame that has a line and is not a shared SQL helper. */
  public @Nullable String site() {
    return site;
  }

  /** The site at the line to which it has moved since. A sum over runs goes by this. */
  public @Nullable String latestSite() {
    return latestSite;
  }

  /** The site without its line. */
  public @Nullable String siteMethod() {
    return siteMethod;
  }

  /** The method with no line that the site calls, such as that of a repository or a mapper. */
  public @Nullable String innerMethod() {
    String inner = siteIndex + 1 < frames.size() ? frames.get(siteIndex + 1) : null;
    return inner != null && Frames.isCode(inner) && !Frames.hasLine(inner) ? inner : null;
  }

  public Place place(@Nullable String scope) {
    return new Place(site(), scope, call.caller(), call.line(), call.via());
  }

  public Shape shape() {
    return shape;
  }

  /** The text of one of its queries, with its literals. */
  public @Nullable String example() {
    return example;
  }

  /** The ID of that query. */
  public String exampleId() {
    return exampleId;
  }

  void placeSiteAt(int index) {
    siteIndex = index;
    site = index < 0 ? null : frames.get(index);
    siteMethod = site == null ? null : Frames.method(site);
    latestSite = site;
  }

  void moveSiteTo(String frame) {
    latestSite = frame;
  }
}
