/** A run's queries, beside those that a committed baseline allows. docs/check.md has the rules. */
@NullMarked
package dev.snowtag.cli.check;

import org.jspecify.annotations.NullMarked;
