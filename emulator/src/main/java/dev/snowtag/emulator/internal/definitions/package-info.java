/**
 * Objects that are kept as they were defined, and the two kinds that also run: streams and tasks.
 */
@NullMarked
package dev.snowtag.emulator.internal.definitions;

import org.jspecify.annotations.NullMarked;
