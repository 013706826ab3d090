/** {@code snowtag limits}: what a file of limits would have done to past queries. */
@NullMarked
package dev.snowtag.cli.limits;

import org.jspecify.annotations.NullMarked;
