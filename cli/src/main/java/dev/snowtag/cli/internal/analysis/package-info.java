/** The answers: each asks a relation, and reads its rows. */
@NullMarked
package dev.snowtag.cli.internal.analysis;

import org.jspecify.annotations.NullMarked;
