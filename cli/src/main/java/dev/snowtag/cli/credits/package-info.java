/** Shares each hour of each warehouse among the queries that ran in it. */
@NullMarked
package dev.snowtag.cli.credits;

import org.jspecify.annotations.NullMarked;
