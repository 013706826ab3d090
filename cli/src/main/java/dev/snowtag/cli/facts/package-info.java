/** The relation of facts over any source, and how a question becomes one statement. */
@NullMarked
package dev.snowtag.cli.facts;

import org.jspecify.annotations.NullMarked;
