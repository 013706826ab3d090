/** The command review: what a change touches, adds to and breaks in production. */
@NullMarked
package dev.snowtag.cli.review;

import org.jspecify.annotations.NullMarked;
