/** The checks of {@code snowtag doctor}. */
@NullMarked
package dev.snowtag.cli.doctor;

import org.jspecify.annotations.NullMarked;
