/** Enforces {@code limits=FILE}. Without that option none of it is loaded. */
@NullMarked
package dev.snowtag.agent.limits;

import org.jspecify.annotations.NullMarked;
