package dev.snowtag.tagging.hosts;

import org.jspecify.annotations.Nullable;

/** The work that a query belongs to. */
public final class Step {
  /** Null where the host has not named its work yet. */
  public final @Nullable String name;

  public final Unit unit;

  /** Whether the name is a test's. */
  public final boolean isTest;

  Step(@Nullable String name, Unit unit, boolean isTest) {
    this.name = name;
    this.unit = unit;
    this.isTest = isTest;
  }
}
