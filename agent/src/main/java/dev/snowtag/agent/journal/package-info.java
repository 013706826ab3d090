/** The listener that keeps each request in a local file. docs/journal.md has the format. */
@NullMarked
package dev.snowtag.agent.journal;

import org.jspecify.annotations.NullMarked;
