package dev.snowtag.tagging.origin;

import java.util.Arrays;
import java.util.List;

/** The main classes that run other people's code, so that their own jar is not the application. */
public final class Launchers {
  /** These run a project's code, from its folder. */
  private static final List<String> BUILD_TOOLS =
      Arrays.asList(
          "org.apache.maven",
          "org.codehaus.plexus",
          "org.gradle",
          "worker.org.gradle",
          "org.junit",
          "org.testng",
          "com.intellij.rt");

  /** The main thread of these starts several applications, so none of them names the JVM. */
  private static final List<String> SERVERS =
      Arrays.asList(
          "org.apache.catalina.startup.Bootstrap",
          "org.eclipse.jetty.start.Main",
          "org.jboss.modules.Main");

  /** Any class of a known library is taken for a launcher, but for those under these packages. */
  private static final List<String> HOMES_OF_APPLICATIONS =
      Arrays.asList(
          "org.apache", "org.springframework", "org.jboss", "org.mybatis", "com.snowflake");

  private static final List<String> OTHERS =
      Arrays.asList(
          "org.apache.catalina",
          "org.apache.hadoop",
          "org.apache.kafka",
          "org.apache.groovy",
          "org.apache.tools.ant",
          "org.apache.karaf",
          "org.apache.felix",
          "org.apache.jmeter",
          "org.apache.nifi",
          "org.apache.livy",
          "org.apache.zeppelin",
          "org.springframework.boot",
          "org.eclipse.jdt",
          "org.eclipse.equinox",
          "org.openjdk.jmh",
          "org.tanukisoftware",
          "com.amazonaws.services",
          "com.databricks",
          "com.google.testing",
          "com.google.cloud.functions",
          "com.microsoft.azure.functions",
          "com.ibm.ws",
          "weblogic",
          "kafka",
          "sbt",
          "xsbt",
          "jdk",
          "sun",
          "com.sun");

  private Launchers() {}

  public static boolean isBuildTool(String mainClass) {
    return Prefixes.longest(BUILD_TOOLS, mainClass) > 0;
  }

  public static boolean isServer(String mainClass) {
    return SERVERS.contains(mainClass);
  }

  public static boolean isLauncher(String mainClass) {
    if (isBuildTool(mainClass) || isServer(mainClass) || Prefixes.longest(OTHERS, mainClass) > 0) {
      return true;
    }
    int known = KnownLibraries.match(mainClass);
    if (known == 0 || HOMES_OF_APPLICATIONS.contains(mainClass.substring(0, known))) {
      return false;
    }
    // A library's samples are applications too: io.dropwizard.example, org.apache.beam.examples.
    return !mainClass.startsWith(".example", known) && !mainClass.startsWith(".sample", known);
  }
}
