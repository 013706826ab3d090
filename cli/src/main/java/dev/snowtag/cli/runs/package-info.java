/** {@code snowtag runs}: the runs of a period. */
@NullMarked
package dev.snowtag.cli.runs;

import org.jspecify.annotations.NullMarked;
