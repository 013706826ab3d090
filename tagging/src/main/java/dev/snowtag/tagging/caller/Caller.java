package dev.snowtag.tagging.caller;

import dev.snowtag.tags.internal.format.CallPath;
import dev.snowtag.tags.internal.format.LastTag;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The code that sent a query. It is remembered for its stack, so it holds no class strongly. */
public final class Caller {
  /** More than a tag has room for. Tasks that hand over tasks would add parts without end. */
  private static final int MAX_HANDED_PARTS = 256;

  private final String name;
  private final String line;
  private final @Nullable String fileName;
  private final WeakReference<@Nullable Class<?>> type;
  private final String via;
  private final List<String> parts;
  private final String path;
  private final List<Landmark> landmarks;
  private final LastTag lastTag = new LastTag();

  /** The last that {@link #after} was given, and what it made of that. */
  private volatile Caller @Nullable [] lastJoin;

  Caller(SourceMethod method, Frame frame, String via, List<String> parts, List<Landmark> marks) {
    int number = method.line(frame);
    this.name = method.qualifiedName;
    this.line = number > 0 ? Integer.toString(number) : "";
    this.fileName = frame.fileName();
    this.type = new WeakReference<>(frame.type());
    this.via = via;
    this.parts = parts;
    this.path = CallPath.write(parts);
    this.landmarks = marks;
  }

  private Caller(Caller inner, List<String> parts) {
    this.name = inner.name;
    this.line = inner.line;
    this.fileName = inner.fileName;
    this.type = inner.type;
    this.via = inner.via;
    this.parts = parts;
    this.path = CallPath.write(parts);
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
    return path;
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
    if (outer.parts.isEmpty()) {
      return this;
    } else if (parts.isEmpty()) {
      return outer;
    }
    Caller[] join = lastJoin;
    if (join == null || !join[0].path.equals(outer.path)) {
      List<String> all = new ArrayList<>(outer.parts);
      CallPath.extend(all, CallPath.HAND_OVER);
      for (String part : parts) {
        CallPath.extend(all, part);
      }
      all = all.size() > MAX_HANDED_PARTS ? CallPath.withGap(all, MAX_HANDED_PARTS) : all;
      join = new Caller[] {outer, new Caller(this, all)};
      lastJoin = join;
    }
    return join[1];
  }

  @Override
  public String toString() {
    return line.isEmpty() ? name : name + "(" + fileName + ":" + line + ")";
  }
}
