/** A checkout of the job's source: where a site stands in it, and who owns that file. */
@NullMarked
package dev.snowtag.cli.internal.checkout;

import org.jspecify.annotations.NullMarked;
