/** A small service, whose queries {@code queries.txt} lists. */
@NullMarked
package com.example.baskets;

import org.jspecify.annotations.NullMarked;
