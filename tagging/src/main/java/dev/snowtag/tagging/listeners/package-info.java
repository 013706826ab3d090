/** The last stage of a request: each listener hears how it went. */
@NullMarked
package dev.snowtag.tagging.listeners;

import org.jspecify.annotations.NullMarked;
