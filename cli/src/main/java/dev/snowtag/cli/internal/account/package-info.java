/** An account as a source of history. */
@NullMarked
package dev.snowtag.cli.internal.account;

import org.jspecify.annotations.NullMarked;
