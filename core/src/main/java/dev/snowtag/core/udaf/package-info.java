/** The interfaces of aggregate functions. */
@NullMarked
package dev.snowtag.core.udaf;

import org.jspecify.annotations.NullMarked;
