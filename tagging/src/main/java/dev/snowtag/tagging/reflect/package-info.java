/** Calls the job's libraries by name, since tags depends on none of them. */
@NullMarked
package dev.snowtag.tagging.reflect;

import org.jspecify.annotations.NullMarked;
