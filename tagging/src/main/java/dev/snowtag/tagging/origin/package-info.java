/** Says whose code a class is, from its name and from the jar or folder that it came from. */
@NullMarked
package dev.snowtag.tagging.origin;

import org.jspecify.annotations.NullMarked;
