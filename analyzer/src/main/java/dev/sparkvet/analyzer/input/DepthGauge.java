package dev.sparkvet.analyzer.input;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Tells from the tokens alone that code is too deep, in a hundredth of the time that a parser needs
 * to find out. It counts open brackets, and how often one expression repeats one operator.
 */
public final class DepthGauge {
  public static final int LIMIT = 10_000;

  /** These start something new, whatever stands before them. */
  private static final Set<String> STARTERS = Set.of("case", "def", "val", "var", "import");

  private static final String OPERATOR_PARTS = "!#%&*+-:=?^|~\\";

  /** A longer run of signs, such as one of negations, counts as several. */
  private static final int LONGEST_OPERATOR = 3;

  /** What selections and calls count as, which bind tighter than any operator. */
  private static final String STEP = ".";

  private final String text;
  private final Quoting quoting;
  private final Deque<Map<String, Integer>> enclosing = new ArrayDeque<>();
  private Map<String, Integer> repeats = new HashMap<>();
  private Last last = Last.OPERATOR;

  /** Whether a word would start a new statement here, as it does on a new line. */
  private boolean mayEnd;

  /** Whether an operator or a bracket would too. */
  private boolean hasEnded;

  private boolean isTooDeep;

  private enum Last {
    OPERATOR,
    OPERAND,
    CLOSING_BRACKET
  }

  private DepthGauge(String text, Quoting quoting) {
    this.text = text;
    this.quoting = quoting;
  }

  public static boolean isTooDeep(String text, Quoting quoting) {
    if (text.length() <= LIMIT) {
      return false;
    }
    DepthGauge gauge = new DepthGauge(text, quoting);
    for (int at = 0; at < text.length() && !gauge.isTooDeep; ) {
      at = gauge.take(at);
    }
    return gauge.isTooDeep;
  }

  /** Counts the token that starts here, and gives its end. */
  private int take(int start) {
    char first = text.charAt(start);
    int end = quoting.skip(text, start);
    if (end > start) {
      if (first != '/') {
        takeOperand("");
      }
      return end;
    }
    end = start + 1;
    if (Character.isWhitespace(first)) {
      mayEnd |= Quoting.isLineEnd(first) && last != Last.OPERATOR;
    } else if (Character.isJavaIdentifierPart(first)) {
      while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
        end++;
      }
      takeOperand(text.substring(start, end));
    } else if ("([{)]},;".indexOf(first) >= 0) {
      takePunctuation(first);
    } else {
      int furthest = first == '.' ? end : Math.min(text.length(), start + LONGEST_OPERATOR);
      while (end < furthest && OPERATOR_PARTS.indexOf(text.charAt(end)) >= 0) {
        end++;
      }
      // The end of a tag, in one of Scala's XML literals.
      hasEnded |= text.startsWith("</", start) || text.startsWith("/>", start);
      takeOperator(text.substring(start, end));
    }
    return end;
  }

  private void takeOperand(String word) {
    if ((mayEnd && !word.equals("else")) || STARTERS.contains(word)) {
      repeats.clear();
    } else if (last != Last.OPERATOR) {
      // Between two operands a word is an operator, as `else` is.
      count(word);
    }
    last = Last.OPERAND;
    mayEnd = false;
    hasEnded = false;
  }

  private void takeOperator(String operator) {
    if (!operator.equals(STEP) && (hasEnded || (mayEnd && operator.startsWith("@")))) {
      repeats.clear();
    }
    count(operator);
    last = Last.OPERATOR;
    mayEnd = false;
    hasEnded = false;
  }

  private void takePunctuation(char mark) {
    switch (mark) {
      case '(', '[', '{' -> {
        if (mayEnd && mark == '(') {
          repeats.clear();
        } else if (last == Last.CLOSING_BRACKET && mark != '{') {
          count(STEP);
        }
        enclosing.push(repeats);
        isTooDeep |= enclosing.size() > LIMIT;
        repeats = new HashMap<>();
        last = Last.OPERATOR;
      }
      case ')', ']', '}' -> {
        repeats = enclosing.isEmpty() ? repeats : enclosing.pop();
        last = Last.CLOSING_BRACKET;
      }
      case ',' -> {
        repeats.clear();
        last = Last.OPERATOR;
      }
      default -> last = Last.OPERAND;
    }
    hasEnded = mark == ';' || mark == '}';
    mayEnd = hasEnded;
  }

  private void count(String operator) {
    if (!operator.equals(STEP)) {
      repeats.remove(STEP);
    }
    isTooDeep |= repeats.merge(operator, 1, Integer::sum) > LIMIT;
  }
}
