/** Queries as OpenTelemetry spans. */
@NullMarked
package dev.snowtag.cli.export;

import org.jspecify.annotations.NullMarked;
