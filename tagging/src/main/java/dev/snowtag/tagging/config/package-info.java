/** Options, and the name of the run. */
@NullMarked
package dev.snowtag.tagging.config;

import org.jspecify.annotations.NullMarked;
