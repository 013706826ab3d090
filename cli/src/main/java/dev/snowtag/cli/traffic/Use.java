package dev.snowtag.cli.traffic;

import dev.snowtag.cli.facts.Origin;
import org.jspecify.annotations.Nullable;

/** What one build sent from one origin, in one step. */
public record Use(Origin origin, @Nullable String commit, @Nullable String step, Total total) {}
