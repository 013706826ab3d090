/** Asks the frameworks that a job runs under for their name of the work in hand. */
@NullMarked
package dev.snowtag.tags.internal.hosts;

import org.jspecify.annotations.NullMarked;
