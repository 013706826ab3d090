/** Writes and changes tables, and refuses what would lose data. */
@NullMarked
package dev.snowtag.core.internal.tables;

import org.jspecify.annotations.NullMarked;
