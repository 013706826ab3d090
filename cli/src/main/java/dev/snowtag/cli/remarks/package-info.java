/** What a command has to say about lines of code, in the forms that a pull request can show. */
@NullMarked
package dev.snowtag.cli.remarks;

import org.jspecify.annotations.NullMarked;
