/** The goals of {@code snowtag-maven-plugin}. */
@NullMarked
package dev.snowtag.maven;

import org.jspecify.annotations.NullMarked;
