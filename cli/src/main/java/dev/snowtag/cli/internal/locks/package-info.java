/** Who holds, or held, the lock that a query waits for. */
@NullMarked
package dev.snowtag.cli.internal.locks;

import org.jspecify.annotations.NullMarked;
