/** The command annotate: what each line of a file sends. */
@NullMarked
package dev.snowtag.cli.annotate;

import org.jspecify.annotations.NullMarked;
