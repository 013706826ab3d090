/** A job that hands its queries to executors, and the SQL helper of the jobs under hosts. */
@NullMarked
package com.example.tasks;

import org.jspecify.annotations.NullMarked;
