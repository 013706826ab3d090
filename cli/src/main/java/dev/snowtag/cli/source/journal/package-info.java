/** The agent's journal as a source of history. docs/journal.md has its format. */
@NullMarked
package dev.snowtag.cli.source.journal;

import org.jspecify.annotations.NullMarked;
