/** The two internals of the JDK that the agent uses. */
@NullMarked
package dev.snowtag.agent.jdk;

import org.jspecify.annotations.NullMarked;
