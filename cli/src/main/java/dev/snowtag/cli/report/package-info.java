/** The self-contained HTML report. */
@NullMarked
package dev.snowtag.cli.report;

import org.jspecify.annotations.NullMarked;
