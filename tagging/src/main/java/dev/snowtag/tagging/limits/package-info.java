/** A file of limits, and what its rules say of a statement. The agent and the CLI share it. */
@NullMarked
package dev.snowtag.tagging.limits;

import org.jspecify.annotations.NullMarked;
