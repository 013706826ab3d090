/** The first stage of a request: each contributor adds its keys to the tag. */
@NullMarked
package dev.snowtag.tagging.contributors;

import org.jspecify.annotations.NullMarked;
