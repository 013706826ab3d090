/** What a warehouse would have been billed, had a waste been mended. */
@NullMarked
package dev.snowtag.cli.advise.bill;

import org.jspecify.annotations.NullMarked;
