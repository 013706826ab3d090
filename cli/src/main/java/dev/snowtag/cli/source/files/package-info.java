/** Exported files as a source of history. */
@NullMarked
package dev.snowtag.cli.source.files;

import org.jspecify.annotations.NullMarked;
