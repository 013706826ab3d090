/** COPY INTO a stage. */
@NullMarked
package dev.snowtag.emulator.internal.files.unload;

import org.jspecify.annotations.NullMarked;
