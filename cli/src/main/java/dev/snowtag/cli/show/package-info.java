/** {@code snowtag show}: one run, or one query. */
@NullMarked
package dev.snowtag.cli.show;

import org.jspecify.annotations.NullMarked;
