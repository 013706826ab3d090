/** {@code snowtag coverage}: how much of the work is tagged, and who sent the rest. */
@NullMarked
package dev.snowtag.cli.coverage;

import org.jspecify.annotations.NullMarked;
