package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** A Spark job's group, and the application that a driver or executor belongs to. */
public final class Spark implements Host {
  private static final String GROUP = "spark.jobGroup.id";

  /** Spark's launchers put it on the JVM's own class path. */
  private static final @Nullable Class<?> ENVIRONMENT =
      Foreign.load("org.apache.spark.SparkEnv", ClassLoader.getSystemClassLoader());

  /** A class of Spark; null in any other JVM. */
  public static @Nullable Class<?> landmark() {
    return ENVIRONMENT;
  }

  /** A setting of the running application; null before it has started and after it has stopped. */
  public static @Nullable String setting(String name) throws ReflectiveOperationException {
    return Foreign.of(ENVIRONMENT).call("get").call("conf").call("get", name, "").text();
  }

  /** The driver and its executors come to the same name, and so to one id. */
  @Override
  public Object execution(HostCall call) throws ReflectiveOperationException {
    return setting("spark.app.id") + " " + step(call);
  }

  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    if (call.target().call("get").value() == null) {
      return null;
    }
    Foreign task = call.classNamed("org.apache.spark.TaskContext").call("get");
    if (task.value() != null) {
      return task.call("getLocalProperty", GROUP).text();
    }
    // Not getActive, which waits for a lock while a context starts.
    Foreign context =
        call.classNamed("org.apache.spark.SparkContext$")
            .field("MODULE$")
            .call("org$apache$spark$SparkContext$$activeContext")
            .call("get");
    return context.call("getLocalProperty", GROUP).text();
  }
}
