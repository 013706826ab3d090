/** What a source of history must give. */
@NullMarked
package dev.snowtag.cli.source;

import org.jspecify.annotations.NullMarked;
