/** Tags one request. Shared by the agent and core; not an API for applications. */
@NullMarked
package dev.snowtag.tagging;

import org.jspecify.annotations.NullMarked;
