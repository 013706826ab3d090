/** Options, and the name of the run. */
@NullMarked
package dev.snowtag.tags.internal.config;

import org.jspecify.annotations.NullMarked;
