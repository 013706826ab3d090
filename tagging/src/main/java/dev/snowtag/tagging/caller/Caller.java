package dev.snowtag.tagging.caller;

import dev.snowtag.tags.internal.format.LastTag;
import dev.snowtag.tags.internal.format.TagFormat;
import java.lang.ref.WeakReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The code that sent a query. It is remembered for its stack, so it holds no class strongly. */
public final class Caller {
  /** Its small fields and its last tag. */
  private static final int FIXED_BYTES = 5000;

  private final String name;
  private final String line;
  private final @Nullable String fileName;
  private final WeakReference<@Nullable Class<?>> type;
  private final String via;
  private final Trail trail;
  private final @Nullable String jdbcMethod;
  private final @Nullable String library;
  private final List<Landmark> landmarks;
  private final LastTag lastTag = new LastTag();

  /** What {@link #after} last made. */
  private volatile @Nullable Caller lastJoin;

  /** For a joined caller, the path before its own. */
  private final String outerPath;

  Caller(
      SourceMethod method,
      Frame frame,
      String via,
      Trail trail,
      WayToDriver way,
      List<Landmark> marks) {
    int number = method.line(frame);
    this.name = method.qualifiedName;
    this.line = number > 0 ? Integer.toString(number) : "";
    this.fileName = frame.fileName();
    this.type = new WeakReference<>(frame.type());
    this.via = via;
    this.trail = trail;
    this.outerPath = "";
    this.jdbcMethod = way.jdbcMethod;
    this.library = way.library;
    this.landmarks = marks;
  }

  private Caller(Caller inner, Trail outer) {
    this.name = inner.name;
    this.line = inner.line;
    this.fileName = inner.fileName;
    this.type = inner.type;
    this.via = inner.via;
    this.trail = inner.trail.after(outer);
    this.outerPath = outer.path;
    this.jdbcMethod = inner.jdbcMethod;
    this.library = inner.library;
    this.landmarks = inner.landmarks;
  }

  /** Such as {@code com.acme.Db.update}. */
  public String name() {
    return name;
  }

  /** Empty where there is none, as in a proxy. */
  public String line() {
    return line;
  }

  /** Such as {@code OrderJob.load < OrderJob.main}; empty where nothing is above the caller. */
  public String via() {
    return via;
  }

  /** Every application frame, outermost first; empty where the caller is a library. */
  public String path() {
    return trail.path;
  }

  /** The path without test code. It is empty where no other is left, and null where all is. */
  public @Nullable String mainPath() {
    return trail.path.isEmpty() ? "" : trail.mainPath;
  }

  /** Such as {@code commit}; null for a plain execution. */
  public @Nullable String jdbcMethod() {
    return jdbcMethod;
  }

  /** The data-access library between this caller and the driver. */
  public @Nullable String library() {
    return library;
  }

  /** About what it takes on the heap. */
  int bytes() {
    return FIXED_BYTES + trail.bytes();
  }

  public @Nullable Class<?> type() {
    return type.get();
  }

  /** Innermost first. */
  public List<Landmark> landmarks() {
    return landmarks;
  }

  public LastTag lastTag() {
    return lastTag;
  }

  /** This caller, in a task that {@code outer} handed over. A library gives way to that one. */
  public Caller after(Caller outer) {
    if (outer.path().isEmpty()) {
      return this;
    } else if (path().isEmpty()) {
      return outer;
    }
    Caller join = lastJoin;
    if (join == null || !join.outerPath.equals(outer.path())) {
      join = new Caller(this, outer.trail);
      // A longer one would outweigh what the cache of stacks has counted for this caller.
      lastJoin = join.path().length() <= TagFormat.MAX_BYTES ? join : null;
    }
    return join;
  }

  @Override
  public String toString() {
    return line.isEmpty() ? name : name + "(" + fileName + ":" + line + ")";
  }
}
