/** The last steps of {@code mvn -Prelease}. None of it is shipped. */
@NullMarked
package dev.snowtag.release;

import org.jspecify.annotations.NullMarked;
