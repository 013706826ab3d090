/** {@code snowtag queries}, and how any command prints single queries. */
@NullMarked
package dev.snowtag.cli.queries;

import org.jspecify.annotations.NullMarked;
