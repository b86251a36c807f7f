package dev.sparkvet.analyzer.model.code;

import dev.sparkvet.analyzer.model.CodeSite;

/**
 * A place where own code counts on a library's API.
 *
 * @param owner as {@link MethodId} spells one; for an import, all that stands before the last name
 * @param name the member; empty for the class itself, and for a wildcard import
 * @param site in source, the span of the name
 * @param argumentLists how many follow that name, or for a pattern its parts; negative where that
 *     is not known
 */
public record ApiMention(Form form, String owner, String name, CodeSite site, int argumentLists) {
  /** What the code does. */
  public enum Form {
    IMPORT,
    /** It imports from, or counts on an import from, a path that has this member in it. */
    IMPORT_THROUGH,
    USE,
    /** It gives the result of {@code mapValues} or {@code filterKeys} where a Map is expected. */
    VIEW_AS_MAP,
    /** It calls this method of a Map on such a result. */
    VIEW_LACKS,
    /** It gives a sequence that may be mutable where {@code scala.Seq} is expected. */
    MUTABLE_AS_SEQ,
    /** It gives a value that holds such a sequence, such as a map or a tuple. */
    MUTABLE_INSIDE,
    /**
     * It writes {@code sc stop()}, which now passes {@code ()}; the owner is known to refuse that.
     */
    EMPTY_INFIX,
    /** The same, of a method that is not at hand. */
    EMPTY_INFIX_OF_UNKNOWN,
    /** It matches a case class with so many patterns. */
    PATTERN
  }
}
