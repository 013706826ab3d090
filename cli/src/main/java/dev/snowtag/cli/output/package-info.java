/** Text, JSON and CSV for the terminal and for scripts. */
@NullMarked
package dev.snowtag.cli.output;

import org.jspecify.annotations.NullMarked;
