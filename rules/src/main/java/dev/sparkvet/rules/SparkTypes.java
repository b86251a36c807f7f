package dev.sparkvet.rules;

import dev.sparkvet.analyzer.facts.MethodId;
import java.util.List;

/** The classes that stand for Spark's one context, as {@link MethodId} spells them. */
final class SparkTypes {
  static final String CONTEXT = "org.apache.spark.SparkContext";
  static final String JAVA_CONTEXT = "org.apache.spark.api.java.JavaSparkContext";
  static final String STREAMING = "org.apache.spark.streaming.StreamingContext";
  static final String JAVA_STREAMING = "org.apache.spark.streaming.api.java.JavaStreamingContext";
  static final List<String> CONTEXTS = List.of(CONTEXT, JAVA_CONTEXT, STREAMING, JAVA_STREAMING);
  static final String CONF = "org.apache.spark.SparkConf";
  static final List<String> SESSIONS =
      List.of(
          "org.apache.spark.sql.SparkSession",
          "org.apache.spark.sql.classic.SparkSession",
          "org.apache.spark.sql.connect.SparkSession");

  private SparkTypes() {}

  static boolean isStreaming(MethodId method) {
    return method.owner().equals(STREAMING) || method.owner().equals(JAVA_STREAMING);
  }
}
