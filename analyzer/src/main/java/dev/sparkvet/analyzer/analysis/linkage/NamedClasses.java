package dev.sparkvet.analyzer.analysis.linkage;

import dev.sparkvet.analyzer.analysis.callgraph.CallChain;
import dev.sparkvet.analyzer.io.DataFiles;
import dev.sparkvet.analyzer.io.Problems;
import dev.sparkvet.analyzer.model.Capability;
import dev.sparkvet.analyzer.model.code.Text;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The classes that Spark loads because a value names them: a setting, an option or a URI's scheme.
 * One value bears on another, so they are gathered first and loaded afterwards.
 */
final class NamedClasses {
  private static final Pattern CLASS_NAME = Pattern.compile("(?:[a-z]\\w*\\.)+[A-Z][\\w$]*");
  private static final Pattern FILE_SYSTEM_KEY =
      Pattern.compile("(?:spark\\.hadoop\\.)?fs\\.(\\w+)\\.impl");
  private static final String FILE_SYSTEM_SERVICE = "org.apache.hadoop.fs.FileSystem";
  private static final Set<String> MORE_JARS = Set.of("spark.jars", "spark.jars.packages");

  /** Besides those of readers and writers, the methods of Spark that open a path. */
  private static final Set<String> OPENS_PATH =
      Set.of("textFile", "wholeTextFiles", "binaryFiles", "saveAsTextFile", "setCheckpointDir");

  private static final Set<String> SETTERS =
      Set.of("config", "set", "option", "forName", "getConnection");

  private static final List<List<String>> SETTINGS =
      DataFiles.rows(NamedClasses.class, "named-classes.tsv");
  private static final List<List<String>> FILE_SYSTEMS =
      DataFiles.rows(NamedClasses.class, "file-systems.tsv");

  private final JobCallGraph walk;
  private final SparkClassPath classes;
  private final ReferenceLinker links;
  private final DynamicLookups seen;
  private final DataSourceUses sources;
  private final JdbcAddresses databases;
  private final Map<Map.Entry<String, String>, CallChain> settings = new LinkedHashMap<>();
  private final Map<String, CallChain> schemes = new LinkedHashMap<>();
  private final Map<String, String> fileSystems = new HashMap<>();
  private boolean usesJdbc;
  private boolean addsJars;

  NamedClasses(
      LinkedJob job,
      JobCallGraph walk,
      SparkClassPath classes,
      ReferenceLinker links,
      DynamicLookups seen,
      Problems problems) {
    this.walk = walk;
    this.classes = classes;
    this.links = links;
    this.seen = seen;
    this.sources = new DataSourceUses(job, walk, classes, seen, problems);
    this.databases = new JdbcAddresses(classes, links, seen);
    job.settings().forEach(this::noteFileSystem);
  }

  /** A quick test of whether the values that a method of own code passes are worth tracing. */
  static boolean mayBeNamedIn(MethodNode method) {
    for (AbstractInsnNode at : method.instructions) {
      if (at instanceof MethodInsnNode call
          ? DataSourceUses.isReaderOrWriter(call)
              || SETTERS.contains(call.name)
              || OPENS_PATH.contains(call.name)
          : at instanceof LdcInsnNode constant
              && constant.cst instanceof String text
              && (text.equals("driver") || text.contains("://") || text.startsWith("jdbc:"))) {
        return true;
      }
    }
    return false;
  }

  void note(MethodInsnNode call, CodeReference reference, CallChain chain) {
    boolean ofSpark = call.owner.startsWith("org/apache/spark/");
    boolean doesIo = ofSpark && DataSourceUses.isReaderOrWriter(call);
    if (doesIo) {
      sources.note(call, reference, chain);
      usesJdbc |= call.name.equals("jdbc");
    }
    if (!chain.endsInOwnCode()) {
      return;
    }
    seen.isRemote |= ofSpark && call.name.equals("remote");
    addsJars |= ofSpark && call.name.equals("addJar");
    String key = null;
    for (Text passed : reference.texts()) {
      // A field's default may be replaced before it is used.
      Text text = passed.initial().orElse(passed);
      CallChain use = passed.initial().isPresent() ? chain.doubted() : chain;
      String value = text.constant().orElse(null);
      if (key != null) {
        addsJars |= MORE_JARS.contains(key);
        seen.isRemote |= key.equals("spark.remote");
        noteFileSystem(key, text.chars());
      }
      if (key != null && value != null) {
        DynamicLookups.keep(
            settings, Map.entry(key, value), ofSpark || key.equals("driver") ? use : use.doubted());
      }
      boolean isPath =
          call.name.equals("option")
              ? "path".equals(key) || "checkpointLocation".equals(key)
              : doesIo || OPENS_PATH.contains(call.name);
      if ((ofSpark && isPath) || classes.load(call.owner).isOwn()) {
        noteUri(text.chars(), ofSpark ? use : use.doubted());
      }
      databases.note(call, key, text.chars(), use);
      key = value;
    }
  }

  private void noteFileSystem(String key, String value) {
    Matcher setting = FILE_SYSTEM_KEY.matcher(key);
    if (setting.matches()) {
      fileSystems.put(setting.group(1), value);
    }
  }

  private void noteUri(String text, CallChain chain) {
    int end = text.indexOf("://");
    if (end > 0 && text.length() > end + "://".length()) {
      DynamicLookups.keep(schemes, text.substring(0, end), chain);
    }
  }

  /** Loads all that was named so far. It may be called again. */
  void load() {
    sources.load();
    if (seen.isRemote || classes.target.accessMode().usesConnect()) {
      return;
    }
    settings.forEach(
        (setting, chain) ->
            loadSetting(setting.getKey(), setting.getValue(), addsJars ? chain.doubted() : chain));
    if (!classes.target.has(Capability.FORKS_SPARK)) {
      schemes.forEach(
          (scheme, chain) -> loadFileSystem(scheme, addsJars ? chain.doubted() : chain));
    }
    // Platforms have drivers of their own, and a driver that is named is judged by that name.
    if (classes.target.runsStockSpark()
        && settings.keySet().stream().noneMatch(setting -> setting.getKey().equals("driver"))) {
      databases.load(usesJdbc(), addsJars);
    }
  }

  private boolean usesJdbc() {
    return usesJdbc || seen.formats.containsKey("jdbc");
  }

  private void loadSetting(String key, String value, CallChain chain) {
    // Most pairs of texts are no such setting.
    for (List<String> row :
        key.equals("driver") || key.startsWith("spark.") ? SETTINGS : List.<List<String>>of()) {
      Matcher setting = Pattern.compile(row.get(0)).matcher(key);
      if (setting.matches()) {
        // A platform that starts Spark itself ignores most such settings, and has drivers of its
        // own.
        boolean isLoaded =
            !classes.target.has(Capability.OWNS_CONTEXT)
                && switch (row.get(1)) {
                  case "JDBC" -> usesJdbc();
                  case "CATALOG" -> mentionsCatalog(setting.group(1));
                  default -> true;
                };
        CallChain use = isLoaded ? chain : chain.doubted();
        for (String name : value.split(",", -1)) {
          loadClass(
              name.strip(), row.get(2), use, row.get(1).equals("NEVER") ? use.doubted() : use);
        }
        return;
      }
    }
  }

  private boolean mentionsCatalog(String name) {
    Pattern table = Pattern.compile("(?<![\\w.])" + Pattern.quote(name) + "\\.");
    return seen.texts.contains("spark.sql.defaultCatalog")
        || seen.texts.stream().anyMatch(text -> table.matcher(text).find());
  }

  private void loadClass(String name, String method, CallChain use, CallChain whenAbsent) {
    if (CLASS_NAME.matcher(name).matches()) {
      links.typeByName(name.replace('.', '/'), whenAbsent);
      walk.use(name, List.of(method), use);
    }
  }

  private void loadFileSystem(String scheme, CallChain chain) {
    String chosen = fileSystems.get(scheme);
    if (chosen != null) {
      loadClass(chosen, "initialize(", chain, chain);
      return;
    }
    for (List<String> row : FILE_SYSTEMS) {
      String name = row.get(1);
      if (row.get(0).equals(scheme) && row.get(2).equals("default")) {
        loadClass(name, "initialize(", chain, chain);
      } else if (row.get(0).equals(scheme)) {
        boolean byService = row.get(2).equals("service");
        CallChain use = byService ? chain : chain.doubted();
        links.fileSystem(name.replace('.', '/'), scheme, use);
        walk.use(name, List.of("initialize("), use);
        if (byService) {
          DynamicLookups.keep(seen.providers, Map.entry(FILE_SYSTEM_SERVICE, name), use);
        }
      }
    }
  }
}
