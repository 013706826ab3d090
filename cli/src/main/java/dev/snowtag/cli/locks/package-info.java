/** Who holds, or held, the lock that a query waits for. */
@NullMarked
package dev.snowtag.cli.locks;

import org.jspecify.annotations.NullMarked;
