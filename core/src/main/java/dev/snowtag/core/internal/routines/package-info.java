/** Registers functions and procedures. */
@NullMarked
package dev.snowtag.core.internal.routines;

import org.jspecify.annotations.NullMarked;
