package dev.sparkvet.analyzer.read.source.index;

import dev.sparkvet.analyzer.io.FileOverlay;
import dev.sparkvet.analyzer.io.ParseCache;
import dev.sparkvet.analyzer.io.Problems;
import dev.sparkvet.analyzer.model.code.MentionedNames;
import dev.sparkvet.analyzer.read.source.tree.Node;
import dev.sparkvet.analyzer.read.source.tree.Node.Block;
import dev.sparkvet.analyzer.read.source.tree.Node.ClassDef;
import dev.sparkvet.analyzer.read.source.tree.Node.Declaration;
import dev.sparkvet.analyzer.read.source.tree.Node.Import;
import dev.sparkvet.analyzer.read.source.tree.Node.Method;
import dev.sparkvet.analyzer.read.source.tree.Node.Packaging;
import dev.sparkvet.analyzer.read.source.tree.Nodes;
import dev.sparkvet.analyzer.read.source.tree.SourceFile;
import dev.sparkvet.analyzer.read.source.tree.SyntaxException;
import dev.sparkvet.analyzer.read.source.tree.TypeRef;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What has been read of a project's files, for all its modules. Each is read when first needed. */
public final class SourceStore {
  /** A longer method is no helper whose value could be worked out. */
  private static final int HELPER_STATEMENTS = 3;

  /** So many files' trees are kept for a second pass, such as that for a move to another target. */
  private static final int KEPT_TREES = 500;

  private final FileOverlay overlay;
  private final ParseCache cache;
  private final DeclaredNames names;
  private final JavaSkims skims;
  private final RecentOutlines outlines = new RecentOutlines(Runtime.getRuntime().maxMemory());
  private final Map<Path, MentionedNames> words = new ConcurrentHashMap<>();

  /** The files that will be read whole, each with its lock. */
  private final Map<Path, Object> expected = new ConcurrentHashMap<>();

  private final Map<Path, SoftReference<SourceFile>> trees = new ConcurrentHashMap<>();
  private final Map<Path, Problems> skimmedOnly = new ConcurrentHashMap<>();

  public SourceStore(FileOverlay overlay) {
    this(overlay, new ParseCache());
  }

  public SourceStore(FileOverlay overlay, ParseCache cache) {
    this.overlay = overlay;
    this.cache = cache;
    this.names = new DeclaredNames(overlay, this::outline);
    this.skims = new JavaSkims(overlay);
  }

  /** Drops what was read of the files that have changed. */
  public void forget(Predicate<Path> changed) {
    outlines.forget(changed);
    Stream.of(words, trees, skimmedOnly).forEach(read -> read.keySet().removeIf(changed));
    names.forget(changed);
    skims.forget(changed);
  }

  DeclaredNames names() {
    return names;
  }

  /** Every qualified name that the file declares, and perhaps a few that it does not. */
  public Set<String> namesIn(Path file) {
    return names.in(file);
  }

  /** What the file mentions. It is scanned again only after a change. */
  public MentionedNames wordsIn(Path file, Function<Path, MentionedNames> scanner) {
    return words.computeIfAbsent(file, scanner);
  }

  /** Empty if it cannot be read. */
  public String textOf(Path file) {
    return overlay.readOrEmpty(file);
  }

  public JavaSkims skims() {
    return skims;
  }

  /** What other files can see of this one; nothing if it is broken. */
  public Optional<SourceFile> outline(Path file) {
    return outlines.get(file, overlay::size, () -> parse(file));
  }

  /** Announces files that will be read whole, so that none of them is parsed twice. */
  public void expect(List<Path> toRead) {
    toRead.forEach(file -> expected.putIfAbsent(file, new Object()));
  }

  /** Announces a file under check that is parsed only if another needs it, and may fail then. */
  public void expectOnlyOutline(Path file, Problems problems) {
    skimmedOnly.put(file, problems);
    // It was only context when it failed for an earlier module.
    if (outlines.isBroken(file)) {
      outlines.remove(file);
      DeepStackPool.map(List.of(file), this::outline);
    }
  }

  public SourceFile whole(Path path) throws IOException {
    try {
      SourceFile file = tree(path);
      outlines.get(path, overlay::size, () -> Optional.of(outlineOf(file)));
      return file;
    } finally {
      expected.remove(path);
      if (trees.size() > KEPT_TREES) {
        trees.remove(path);
      }
    }
  }

  /** A thread that needs a file which another is parsing waits for that tree. */
  private SourceFile tree(Path path) throws IOException {
    synchronized (expected.getOrDefault(path, new Object())) {
      SoftReference<SourceFile> earlier = trees.get(path);
      SourceFile file = earlier == null ? null : earlier.get();
      if (file == null) {
        file = SourceParsers.parse(path, overlay.read(path));
        trees.put(path, new SoftReference<>(file));
      }
      return file;
    }
  }

  private Optional<SourceFile> parse(Path path) {
    try {
      if (expected.containsKey(path)) {
        return Optional.of(outlineOf(tree(path)));
      }
      String text = overlay.read(path);
      return Optional.of(
          cache.tree(
              SourceFile.class,
              path,
              text,
              path,
              () -> outlineOf(SourceParsers.parse(path, text))));
    } catch (IOException | SyntaxException | StackOverflowError failure) {
      Problems problems = skimmedOnly.get(path);
      if (problems != null) {
        SourceParsers.report(path, failure, problems);
      }
      return Optional.empty();
    }
  }

  private static SourceFile outlineOf(SourceFile file) {
    return new SourceFile(file.path(), file.isScala(), declarations(file.body()));
  }

  private static List<Node> declarations(List<Node> body) {
    List<Node> kept = new ArrayList<>();
    for (Node node : body) {
      if (node instanceof Packaging inner) {
        kept.add(new Packaging(inner.name(), declarations(inner.body())));
      } else if (node instanceof ClassDef declared) {
        kept.add(declared.withMembers(declarations(declared.members())));
      } else if (node instanceof Method method && !needsBody(method)) {
        kept.add(method.withBody(Nodes.UNKNOWN));
      } else if (node instanceof Declaration || node instanceof Import) {
        kept.add(node);
      }
    }
    return List.copyOf(kept);
  }

  private static boolean needsBody(Method method) {
    TypeRef result = method.result();
    if (result == null) {
      return true;
    }
    return (method.takesText() || (!result.name().isEmpty() && !result.name().equals("Unit")))
        && !(method.body() instanceof Block body && body.statements().size() > HELPER_STATEMENTS);
  }
}
