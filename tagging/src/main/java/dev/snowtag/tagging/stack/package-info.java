/** Keeps Snowtag from working at the end of a thread's stack. */
@NullMarked
package dev.snowtag.tagging.stack;

import org.jspecify.annotations.NullMarked;
