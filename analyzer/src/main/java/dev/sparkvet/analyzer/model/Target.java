package dev.sparkvet.analyzer.model;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The compute that a job runs on. What is not known is null or empty.
 *
 * @param id the name that users give it
 * @param release the platform's own version, such as a Databricks Runtime or an EMR release
 * @param scalaVersions the binary versions that it may have; several where it is built for several
 * @param java the newest Java that it may run on
 * @param catalogued false when only the name itself says anything about it
 */
public record Target(
    String id,
    Platform platform,
    AccessMode accessMode,
    @Nullable Version release,
    @Nullable Version spark,
    List<String> scalaVersions,
    @Nullable Integer java,
    boolean catalogued) {

  private static final Pattern JDK_NAME = Pattern.compile("[a-zA-Z-]*(\\d{1,2})\\b.*");

  public boolean has(Capability capability) {
    return platform.has(capability);
  }

  /** Whether it runs Spark as Apache releases it. */
  public boolean runsStockSpark() {
    return !has(Capability.FORKS_SPARK) && !has(Capability.VENDOR_BUILD);
  }

  /** Only classic Databricks compute has a choice of access mode; any other target stays as is. */
  public Target withAccessMode(AccessMode mode) {
    return has(Capability.ACCESS_MODES) && accessMode != AccessMode.SERVERLESS
        ? new Target(id, platform, mode, release, spark, scalaVersions, java, catalogued)
        : this;
  }

  /** Applies a cluster's {@code JNAME}, such as {@code zulu17-ca-amd64}. */
  public Target withJdkNamed(String jname) {
    Matcher name = JDK_NAME.matcher(jname);
    return withJava(name.matches() ? Integer.valueOf(name.group(1)) : null);
  }

  public Target withJava(@Nullable Integer chosen) {
    return new Target(id, platform, accessMode, release, spark, scalaVersions, chosen, catalogued);
  }

  /** The id, with the access mode where that adds something. */
  public String label() {
    return accessMode == AccessMode.UNKNOWN || id.startsWith("serverless")
        ? id
        : id + " " + accessMode.label();
  }
}
