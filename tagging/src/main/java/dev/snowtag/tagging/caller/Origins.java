package dev.snowtag.tagging.caller;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Tells application code from the rest, by package or class prefix. */
final class Origins {
  /** The last is the class that core generates around a stored procedure. */
  private static final List<String> PLATFORM =
      Arrays.asList("java", "javax", "jdk", "sun", "com.sun", "dev.snowtag", "SnowtagHandler");

  private static final String[] LIBRARIES = {
    // Snowflake
    "net.snowflake",
    "com.snowflake",
    // Pools and JDBC wrappers
    "com.zaxxer.hikari",
    "com.mchange",
    "com.alibaba.druid",
    "com.jolbox.bonecp",
    "io.agroal",
    "oracle.ucp",
    "org.vibur",
    "com.p6spy",
    "net.ttddyy",
    "net.sf.log4jdbc",
    "com.atomikos",
    // Data access and migrations
    "org.hibernate",
    "org.eclipse.persistence",
    "org.mybatis",
    "com.ibatis",
    "com.baomidou",
    "org.jooq",
    "org.jdbi",
    "org.skife",
    "org.sql2o",
    "com.querydsl",
    "io.ebean",
    "org.flywaydb",
    "liquibase",
    "slick",
    "doobie",
    "scalikejdbc",
    "anorm",
    "io.getquill",
    "org.jetbrains.exposed",
    "next.jdbc",
    "hugsql",
    "sqlline",
    // Frameworks and servers; org.apache has Spark, Flink, Hadoop, Tomcat, DBCP and MyBatis
    "org.apache",
    "org.springframework",
    "jakarta",
    "io.quarkus",
    "io.micronaut",
    "io.dropwizard",
    "org.eclipse.jetty",
    "org.glassfish",
    "org.jboss",
    "org.wildfly",
    "io.undertow",
    "io.netty",
    "io.vertx",
    "io.grpc",
    "org.quartz",
    "picocli",
    "ring",
    "compojure",
    "reitit",
    "com.google.common",
    "com.google.inject",
    "com.github.benmanes.caffeine",
    "io.github.resilience4j",
    "dev.failsafe",
    "net.jodah",
    "reactor",
    "io.reactivex",
    "akka",
    "cats",
    "zio",
    "tech.tablesaw",
    // Language runtimes
    "scala",
    "kotlin",
    "kotlinx",
    "groovy",
    "org.codehaus.groovy",
    "clojure",
    "org.jruby",
    "org.python",
    "py4j",
    // Instrumentation and test runners
    "io.opentelemetry",
    "io.micrometer",
    "io.opentracing",
    "brave",
    "com.amazonaws.xray",
    "datadog",
    "com.newrelic",
    "co.elastic.apm",
    "net.bytebuddy",
    "net.sf.cglib",
    "javassist",
    "org.aspectj",
    "org.junit",
    "org.testng",
    "org.spockframework",
    "org.gradle",
    "worker.org.gradle",
    "org.codehaus.plexus",
    "com.intellij.rt",
    "org.assertj",
    "org.scalatest",
  };

  private final List<String> include;
  private final List<String> skip;
  private final Set<String> libraries = ConcurrentHashMap.newKeySet();

  Origins(List<String> include, List<String> skip) {
    this.include = include;
    this.skip = skip;
    libraries.addAll(Arrays.asList(LIBRARIES));
  }

  boolean addLibrary(String packageName) {
    // Reading takes no lock, and nearly every call finds it there.
    return !libraries.contains(packageName) && libraries.add(packageName);
  }

  /** Whether a class is the application's only because no table knows it, or for its package. */
  boolean isPresumedApplication(String className) {
    return of(className) == Origin.APPLICATION
        && !include.contains(className)
        && longestMatch(libraries, className) == 0;
  }

  Origin of(String className) {
    int included = longestMatch(include, className);
    int skipped = longestMatch(skip, className);
    // Our own frames are on every stack, so including them would name no job.
    if (included > skipped && !covers("dev.snowtag", className)) {
      return Origin.APPLICATION;
    } else if (skipped == 0
        && (className.startsWith(JspClass.PACKAGE)
            || className.startsWith(ScriptClass.PYTHON_PACKAGE))) {
      // The job's own code, compiled into a library's package.
      return Origin.APPLICATION;
    } else if (longestMatch(PLATFORM, className) > 0) {
      return Origin.PLATFORM;
    }
    boolean library = skipped > 0 || longestMatch(libraries, className) > 0;
    return library ? Origin.LIBRARY : Origin.APPLICATION;
  }

  private static int longestMatch(Iterable<String> prefixes, String className) {
    int longest = 0;
    for (String prefix : prefixes) {
      if (covers(prefix, className)) {
        longest = Math.max(longest, prefix.length());
      }
    }
    return longest;
  }

  /** Whole names only: {@code com.acme.Db} covers {@code Db$1}, but not {@code DbJob}. */
  private static boolean covers(String prefix, String className) {
    if (!className.startsWith(prefix)) {
      return false;
    }
    return prefix.endsWith(".")
        || className.length() == prefix.length()
        || ".$".indexOf(className.charAt(prefix.length())) >= 0;
  }
}
