/** Who pays: a period's credits by keys, rules and code owners, over time and beside the last. */
@NullMarked
package dev.snowtag.cli.cost;

import org.jspecify.annotations.NullMarked;
