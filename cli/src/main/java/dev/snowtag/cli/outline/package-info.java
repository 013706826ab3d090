/** The methods and constants that a source file declares. */
@NullMarked
package dev.snowtag.cli.outline;

import org.jspecify.annotations.NullMarked;
