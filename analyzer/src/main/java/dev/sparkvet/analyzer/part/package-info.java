/** Reads the inputs into the parts that rules look at. */
@NullMarked
package dev.sparkvet.analyzer.part;

import org.jspecify.annotations.NullMarked;
