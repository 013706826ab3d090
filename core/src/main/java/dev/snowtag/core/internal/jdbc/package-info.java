/** The one way to Snowflake: logging in, sending tagged statements and reading their results. */
@NullMarked
package dev.snowtag.core.internal.jdbc;

import org.jspecify.annotations.NullMarked;
