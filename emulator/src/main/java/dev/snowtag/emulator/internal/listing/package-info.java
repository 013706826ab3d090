/** SHOW, and the views that list an account's objects. */
@NullMarked
package dev.snowtag.emulator.internal.listing;

import org.jspecify.annotations.NullMarked;
