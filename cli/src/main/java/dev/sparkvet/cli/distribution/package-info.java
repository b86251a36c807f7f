/** Finishes sparkvet's own JAR during the build. No command uses it. */
@NullMarked
package dev.sparkvet.cli.distribution;

import org.jspecify.annotations.NullMarked;
