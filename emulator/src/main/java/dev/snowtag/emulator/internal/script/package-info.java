/**
 * Snowflake Scripting. A block is parsed into steps, and its SQL runs as statements of their own.
 */
@NullMarked
package dev.snowtag.emulator.internal.script;

import org.jspecify.annotations.NullMarked;
