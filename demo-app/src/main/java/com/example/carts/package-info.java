/** A billing job with the wastes that {@code snowtag advise} finds, and its mended twin. */
@NullMarked
package com.example.carts;

import org.jspecify.annotations.NullMarked;
