/** {@code snowtag emulator}: serves the emulator. */
@NullMarked
package dev.snowtag.cli.emulator;

import org.jspecify.annotations.NullMarked;
