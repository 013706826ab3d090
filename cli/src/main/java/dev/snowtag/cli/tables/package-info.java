/** Which queries used a table. */
@NullMarked
package dev.snowtag.cli.tables;

import org.jspecify.annotations.NullMarked;
