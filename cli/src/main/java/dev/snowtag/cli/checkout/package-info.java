/** A checkout of the job's source: where a site stands in it, and who owns that file. */
@NullMarked
package dev.snowtag.cli.checkout;

import org.jspecify.annotations.NullMarked;
