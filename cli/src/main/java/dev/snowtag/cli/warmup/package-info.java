/** Loads what the commands load, for the launcher's archive of classes. */
@NullMarked
package dev.snowtag.cli.warmup;

import org.jspecify.annotations.NullMarked;
