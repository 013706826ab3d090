/** Asks the frameworks that a job runs under for their name of the work in hand. */
@NullMarked
package dev.snowtag.tagging.hosts;

import org.jspecify.annotations.NullMarked;
