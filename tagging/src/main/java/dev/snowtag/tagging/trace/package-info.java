/** Reads the current span and the log context, without depending on a tracer or a logger. */
@NullMarked
package dev.snowtag.tagging.trace;

import org.jspecify.annotations.NullMarked;
