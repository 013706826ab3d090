/** Moves rows and files to and from stages. */
@NullMarked
package dev.snowtag.core.internal.loading;

import org.jspecify.annotations.NullMarked;
