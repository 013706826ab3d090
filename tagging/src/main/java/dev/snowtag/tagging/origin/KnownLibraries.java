package dev.snowtag.tagging.origin;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Libraries that are known by their packages, for the classes whose origin says nothing. */
public final class KnownLibraries {
  /** Each package or class that sends SQL for its callers, and then its name in a tag. */
  private static final String[][] DATA_ACCESS = {
    {"org.hibernate", "hibernate"},
    {"org.eclipse.persistence", "eclipselink"},
    {"org.apache.openjpa", "openjpa"},
    {"org.apache.ibatis", "mybatis"},
    {"org.mybatis", "mybatis"},
    {"com.ibatis", "mybatis"},
    {"com.baomidou", "mybatis"},
    {"org.jooq", "jooq"},
    {"org.jdbi", "jdbi"},
    {"org.skife", "jdbi"},
    {"org.sql2o", "sql2o"},
    {"com.querydsl.sql", "querydsl"},
    {"io.ebean", "ebean"},
    {"io.ebeaninternal", "ebean"},
    {"org.springframework.jdbc.core", "spring-jdbc"},
    {"org.springframework.jdbc.object", "spring-jdbc"},
    {"org.springframework.jdbc.datasource.init", "spring-jdbc"},
    {"org.springframework.jdbc.datasource.DataSourceTransactionManager", "spring-jdbc"},
    {"org.springframework.data.jdbc", "spring-data-jdbc"},
    {"org.apache.commons.dbutils", "dbutils"},
    {"org.flywaydb", "flyway"},
    {"liquibase", "liquibase"},
    {"slick", "slick"},
    {"doobie", "doobie"},
    {"scalikejdbc", "scalikejdbc"},
    {"anorm", "anorm"},
    {"io.getquill", "quill"},
    {"org.jetbrains.exposed", "exposed"},
    {"next.jdbc", "next.jdbc"},
    {"groovy.sql", "groovy-sql"},
    {"com.snowflake.snowpark", "snowpark"},
    {"org.apache.spark.sql", "spark"},
  };

  private static final String[] OTHERS = {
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
    // Around data access
    "com.querydsl",
    "hugsql",
    "sqlline",
    // Frameworks and servers
    "org.apache",
    "org.apache.spark",
    "org.apache.flink",
    "org.apache.beam",
    "org.apache.camel",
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
    "org.thymeleaf",
    "freemarker",
    "com.fasterxml",
    "tools.jackson",
    "com.google.gson",
    "graphql",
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
    "org.mockito",
    "org.testng",
    "org.spockframework",
    "org.gradle",
    "worker.org.gradle",
    "org.codehaus.plexus",
    "com.intellij.rt",
    "org.assertj",
    "org.scalatest",
  };

  private KnownLibraries() {}

  /** The length of the longest known package that has this class or package; zero for none. */
  public static int match(String name) {
    int longest = Prefixes.longest(Arrays.asList(OTHERS), name);
    for (String[] library : DATA_ACCESS) {
      longest =
          Prefixes.covers(library[0], name) ? Math.max(longest, library[0].length()) : longest;
    }
    return longest;
  }

  /** The tag's name for the data-access library of this class; null if it is none's. */
  public static @Nullable String dataAccess(String className) {
    for (String[] library : DATA_ACCESS) {
      if (Prefixes.covers(library[0], className)) {
        return library[1];
      }
    }
    return null;
  }
}
