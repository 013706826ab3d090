/** What the engine counts and adds up for the rules. Nothing here judges. */
@NullMarked
package dev.snowtag.cli.advise.activity;

import org.jspecify.annotations.NullMarked;
