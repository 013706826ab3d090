/** Follows work from the thread that hands it over to the thread that runs it. */
@NullMarked
package dev.snowtag.agent.handoff;

import org.jspecify.annotations.NullMarked;
