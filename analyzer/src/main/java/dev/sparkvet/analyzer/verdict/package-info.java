/** Turns what rules report into the findings that users see. */
@NullMarked
package dev.sparkvet.analyzer.verdict;

import org.jspecify.annotations.NullMarked;
