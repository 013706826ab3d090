/** Which queries used a table. */
@NullMarked
package dev.snowtag.cli.internal.tables;

import org.jspecify.annotations.NullMarked;
