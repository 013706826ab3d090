/** The rules that find each kind of waste, with their wording. */
@NullMarked
package dev.snowtag.cli.advise.rules;

import org.jspecify.annotations.NullMarked;
