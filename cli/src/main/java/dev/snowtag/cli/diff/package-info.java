/** {@code snowtag diff}: what differs between two runs. */
@NullMarked
package dev.snowtag.cli.diff;

import org.jspecify.annotations.NullMarked;
