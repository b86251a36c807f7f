package dev.sparkvet.analyzer.read.source.scala;

import static java.util.Objects.requireNonNull;

import dev.sparkvet.analyzer.io.LexicalSyntax;
import dev.sparkvet.analyzer.read.source.tree.Nesting;
import dev.sparkvet.analyzer.read.source.tree.SourceFile;
import dev.sparkvet.analyzer.read.source.tree.SyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import scala.Option;
import scala.meta.Dialect;
import scala.meta.Source;
import scala.meta.dialects.package$;
import scala.meta.inputs.Input;
import scala.meta.inputs.Position;
import scala.meta.parsers.Parse;
import scala.meta.parsers.Parsed;
import scala.meta.parsers.ParserOptions;
import scala.meta.tokenizers.TokenizerOptions;

/** Parses a Scala file, of any version from 2.10 to 3. */
public final class ScalaSource {
  // Top-level statements are for scripts and exported notebooks. They come late because Scala 2
  // with them accepts some Scala 3, in the wrong shape.
  private static final List<Dialect> DIALECTS =
      List.of(
          package$.MODULE$.Scala213Source3(),
          package$.MODULE$.Scala3(),
          package$.MODULE$.Scala213().withAllowToplevelTerms(true),
          package$.MODULE$.Scala211().withAllowToplevelTerms(true),
          package$.MODULE$.Scala3().withAllowToplevelTerms(true));

  // By default each space is a token, and each tree looks for the comments around it.
  private static final TokenizerOptions TOKENS = new TokenizerOptions(true, Option.empty());
  private static final ParserOptions TREES = new ParserOptions(false);

  private static final Pattern STRING_OR_OCTAL =
      Pattern.compile("\"[^\"\\n]*+\"|(?<![\\w.\\\\])(0[0-7]{1,20})(?![\\d.])");

  private static final Pattern DETACHED_PARAMETERS =
      Pattern.compile("(\\bdef +this)([ \\t\\r]*\\n\\s*)\\(");

  private ScalaSource() {}

  /** Lowers the text, or throws {@link SyntaxException}. */
  public static SourceFile parse(Path file, String text) {
    return new SourceFile(file, true, new ScalaDeclarations(file).lower(tree(text)));
  }

  static Source tree(String text) {
    Nesting.check(text, LexicalSyntax.SCALA);
    Parsed.Error furthest = null;
    for (Dialect dialect : DIALECTS) {
      Parsed<?> parsed = parse(text, dialect);
      if (!(parsed instanceof Parsed.Error error)) {
        return (Source) parsed.get();
      }
      // The dialect that gets furthest is most likely the file's own.
      if (furthest == null || error.pos().start() > furthest.pos().start()) {
        furthest = error;
      }
    }
    // scalac lets a constructor's parameters start on the next line, and scalameta does not.
    String joined = DETACHED_PARAMETERS.matcher(text).replaceAll("$1($2");
    if (!joined.equals(text)) {
      return tree(joined);
    }
    String decimal = withoutOctals(text);
    if (requireNonNull(furthest).message().contains("leading zero") && !decimal.equals(text)) {
      return tree(decimal);
    }
    throw new SyntaxException(
        furthest.pos().startLine() + 1, "not valid Scala: " + furthest.message());
  }

  private static Parsed<?> parse(String text, Dialect dialect) {
    try {
      Input input = new Input.VirtualFile("", text).withTokenizerOptions(TOKENS);
      return Parse.parseSource().apply(input, dialect, TREES);
    } catch (RuntimeException e) {
      // On some broken text scalameta trips over itself, and gives no position.
      return new Parsed.Error(Position.None$.MODULE$, "the parser gave up on it", e);
    }
  }

  /** Scala 2.10's octal literals, which no dialect takes, as decimal ones of the same length. */
  private static String withoutOctals(String text) {
    return STRING_OR_OCTAL
        .matcher(text)
        .replaceAll(
            found -> {
              String octal = found.group(1);
              return octal == null
                  ? "$0"
                  : String.format("%" + octal.length() + "s", Long.parseLong(octal, 8));
            });
  }
}
