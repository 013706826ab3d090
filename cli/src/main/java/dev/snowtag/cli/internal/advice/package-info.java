/** What a job should change, where, and what that would save. */
@NullMarked
package dev.snowtag.cli.internal.advice;

import org.jspecify.annotations.NullMarked;
