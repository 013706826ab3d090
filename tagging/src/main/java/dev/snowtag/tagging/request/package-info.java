/** A request, as the agent or core shows it to the stages. */
@NullMarked
package dev.snowtag.tagging.request;

import org.jspecify.annotations.NullMarked;
