/** How each endpoint, listener or batch step behaves. */
@NullMarked
package dev.snowtag.cli.steps;

import org.jspecify.annotations.NullMarked;
