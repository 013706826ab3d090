/** Files as tables of an engine in this process. */
@NullMarked
package dev.snowtag.cli.source.local;

import org.jspecify.annotations.NullMarked;
