/** {@code snowtag view}: the SQL of a view over tagged history. */
@NullMarked
package dev.snowtag.cli.view;

import org.jspecify.annotations.NullMarked;
