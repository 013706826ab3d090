/** Jobs that put the journal to the test. */
@NullMarked
package com.example.journal;

import org.jspecify.annotations.NullMarked;
