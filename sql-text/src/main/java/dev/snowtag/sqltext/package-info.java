/** Reads SQL by its tokens, with no grammar. */
@NullMarked
package dev.snowtag.sqltext;

import org.jspecify.annotations.NullMarked;
