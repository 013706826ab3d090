/** Finds the application code on the stack and names it as its source does. */
@NullMarked
package dev.snowtag.tagging.caller;

import org.jspecify.annotations.NullMarked;
