/** What a source of history must give. */
@NullMarked
package dev.snowtag.cli.internal.history;

import org.jspecify.annotations.NullMarked;
