/** {@code snowtag trace}: the queries of one trace. */
@NullMarked
package dev.snowtag.cli.trace;

import org.jspecify.annotations.NullMarked;
