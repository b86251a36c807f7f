/** Runs the rules, and works out the facts that they ask for. */
@NullMarked
package dev.sparkvet.analyzer.engine;

import org.jspecify.annotations.NullMarked;
