/** Converts between Java values, records and what Snowflake stores. */
@NullMarked
package dev.snowtag.core.internal.values;

import org.jspecify.annotations.NullMarked;
