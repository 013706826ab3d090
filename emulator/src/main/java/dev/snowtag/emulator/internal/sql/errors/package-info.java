/** Snowflake's errors, by name. */
@NullMarked
package dev.snowtag.emulator.internal.sql.errors;

import org.jspecify.annotations.NullMarked;
