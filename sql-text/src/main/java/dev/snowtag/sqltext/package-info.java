/** The one lexer of Snowflake SQL, and what follows from its tokens with no grammar. */
@NullMarked
package dev.snowtag.sqltext;

import org.jspecify.annotations.NullMarked;
