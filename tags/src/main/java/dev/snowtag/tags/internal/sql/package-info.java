/** Reads SQL by its tokens, with no grammar. */
@NullMarked
package dev.snowtag.tags.internal.sql;

import org.jspecify.annotations.NullMarked;
