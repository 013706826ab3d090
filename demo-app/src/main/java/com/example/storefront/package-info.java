/** A small web service, one of whose endpoints sends a query for each row that it lists. */
@NullMarked
package com.example.storefront;

import org.jspecify.annotations.NullMarked;
