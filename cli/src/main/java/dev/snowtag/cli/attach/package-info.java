/** {@code snowtag attach}: loads the agent into a running JVM. */
@NullMarked
package dev.snowtag.cli.attach;

import org.jspecify.annotations.NullMarked;
