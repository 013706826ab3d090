/** What commands share: their base classes, and the options that several of them take. */
@NullMarked
package dev.snowtag.cli.command;

import org.jspecify.annotations.NullMarked;
