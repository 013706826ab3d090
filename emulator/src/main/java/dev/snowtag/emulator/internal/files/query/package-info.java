/** Queries on staged files, and the schemas inferred from them. */
@NullMarked
package dev.snowtag.emulator.internal.files.query;

import org.jspecify.annotations.NullMarked;
