/** Follows the tag that the application gave a Snowflake session. */
@NullMarked
package dev.snowtag.tagging.session;

import org.jspecify.annotations.NullMarked;
