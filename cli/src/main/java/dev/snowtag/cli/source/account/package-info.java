/** An account as a source of history. */
@NullMarked
package dev.snowtag.cli.source.account;

import org.jspecify.annotations.NullMarked;
