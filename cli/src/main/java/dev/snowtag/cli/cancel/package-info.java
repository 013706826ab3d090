/** Stops running queries. */
@NullMarked
package dev.snowtag.cli.cancel;

import org.jspecify.annotations.NullMarked;
