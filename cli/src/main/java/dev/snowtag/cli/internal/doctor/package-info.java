/** The checks of {@code snowtag doctor}. */
@NullMarked
package dev.snowtag.cli.internal.doctor;

import org.jspecify.annotations.NullMarked;
