/** Keeps Snowtag within the room that a job has, on a thread's stack and on the heap. */
@NullMarked
package dev.snowtag.tagging.stack;

import org.jspecify.annotations.NullMarked;
