/** What git knows of a checkout: its changes, and its files as they were. */
@NullMarked
package dev.snowtag.cli.git;

import org.jspecify.annotations.NullMarked;
