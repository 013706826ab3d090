/** Which application this is: its name, version and commit. */
@NullMarked
package dev.snowtag.tags.internal.app;

import org.jspecify.annotations.NullMarked;
