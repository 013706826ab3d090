package dev.snowtag.cli.advise.activity;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One run of an application, or else all that one user sent with no tag. */
public final class Run {
  /** Whose runs are set beside each other. Only untagged work goes by its user. */
  public record Sender(@Nullable String app, @Nullable String user) {}

  /** A build of an application, as far as its tags say. */
  public record Build(@Nullable String version, @Nullable String commit) {
    /** Such as {@code version 4.12}. */
    public String describe() {
      return version != null ? "version " + version : "commit " + commit;
    }

    public @Nullable String name() {
      return version != null ? version : commit;
    }

    public boolean isKnown() {
      return name() != null;
    }
  }

  private final long id;
  private final Sender sender;
  private final @Nullable String name;
  private final Build build;
  private final long firstMs;
  private final long lastMs;
  private final boolean agentKnowsUnits;
  final List<Cell> cells = new ArrayList<>();
  long tripMs;

  Run(
      long id,
      Sender sender,
      @Nullable String name,
      Build build,
      long firstMs,
      long lastMs,
      boolean agentKnowsUnits) {
    this.id = id;
    this.sender = sender;
    this.name = name;
    this.build = build;
    this.firstMs = firstMs;
    this.lastMs = lastMs;
    this.agentKnowsUnits = agentKnowsUnits;
  }

  public long id() {
    return id;
  }

  public Sender sender() {
    return sender;
  }

  /** Null for untagged work. */
  public @Nullable String name() {
    return name;
  }

  public boolean isTagged() {
    return name != null;
  }

  public Build build() {
    return build;
  }

  public long firstMs() {
    return firstMs;
  }

  public long spanMs() {
    return lastMs - firstMs;
  }

  /** Whether its agent would have given a {@code step_id} to a request of a host that it knows. */
  public boolean agentKnowsUnits() {
    return agentKnowsUnits;
  }

  /** Also those that are not selected, but share a unit with one that is. */
  public List<Cell> cells() {
    return cells;
  }

  /** The cells of one step, or with null all of them. */
  public List<Cell> cellsOf(@Nullable String step) {
    return step == null
        ? cells
        : cells.stream().filter(cell -> Objects.equals(cell.step(), step)).toList();
  }

  /** A round trip, which history's times leave out. Zero where no loop shows it. */
  public long tripMs() {
    return tripMs;
  }
}
