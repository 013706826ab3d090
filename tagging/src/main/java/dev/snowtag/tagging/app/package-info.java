/** Which application this is: its name, version and commit. */
@NullMarked
package dev.snowtag.tagging.app;

import org.jspecify.annotations.NullMarked;
