/** COPY INTO a table. */
@NullMarked
package dev.snowtag.emulator.internal.files.load;

import org.jspecify.annotations.NullMarked;
