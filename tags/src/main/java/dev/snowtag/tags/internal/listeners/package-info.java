/** The last stage of a request: each listener hears how it went. */
@NullMarked
package dev.snowtag.tags.internal.listeners;

import org.jspecify.annotations.NullMarked;
