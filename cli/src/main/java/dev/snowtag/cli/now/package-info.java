/** {@code snowtag now}: what is running, and what it waits for. */
@NullMarked
package dev.snowtag.cli.now;

import org.jspecify.annotations.NullMarked;
