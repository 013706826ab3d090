package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** A Spark job's group, and the application that a driver or executor belongs to. */
public final class Spark {
  private static final String GROUP = "spark.jobGroup.id";

  /** Spark's launchers put it on the JVM's own class path. */
  private static final @Nullable Class<?> ENVIRONMENT =
      Foreign.load("org.apache.spark.SparkEnv", ClassLoader.getSystemClassLoader());

  private Spark() {}

  /** A class of Spark; null in any other JVM. */
  public static @Nullable Class<?> landmark() {
    return ENVIRONMENT;
  }

  /** A setting of the running application; null before it has started and after it has stopped. */
  public static @Nullable String setting(String name) throws ReflectiveOperationException {
    return Foreign.of(ENVIRONMENT).call("get").call("conf").call("get", name, "").text();
  }

  static @Nullable String step(Class<?> landmark) throws ReflectiveOperationException {
    if (Foreign.of(landmark).call("get").value() == null) {
      return null;
    }
    Foreign task = Foreign.classNamed("org.apache.spark.TaskContext", landmark).call("get");
    if (task.value() != null) {
      return task.call("getLocalProperty", GROUP).text();
    }
    // Not getActive, which waits for a lock while a context starts.
    Foreign context =
        Foreign.classNamed("org.apache.spark.SparkContext$", landmark)
            .field("MODULE$")
            .call("org$apache$spark$SparkContext$$activeContext")
            .call("get");
    return context.call("getLocalProperty", GROUP).text();
  }
}
