/** Exported files as a source of history. */
@NullMarked
package dev.snowtag.cli.internal.export;

import org.jspecify.annotations.NullMarked;
