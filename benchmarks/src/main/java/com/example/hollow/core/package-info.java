/** What the agent takes for a relocated driver. It sends nothing, so only the agent is measured. */
@NullMarked
package com.example.hollow.core;

import org.jspecify.annotations.NullMarked;
