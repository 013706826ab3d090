/** What a job should change, where, and what that would save. */
@NullMarked
package dev.snowtag.cli.advise;

import org.jspecify.annotations.NullMarked;
