/** What production sends from each path, which review and annotate put on lines of code. */
@NullMarked
package dev.snowtag.cli.traffic;

import org.jspecify.annotations.NullMarked;
