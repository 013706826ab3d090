package dev.snowtag.tagging.app;

import dev.snowtag.tagging.origin.Archive;
import dev.snowtag.tagging.reflect.Foreign;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import org.jspecify.annotations.Nullable;

/** Tomcat runs several applications in one JVM, each with a class loader of its own. */
final class WebApplications {
  private static final ClassLoader SYSTEM = ClassLoader.getSystemClassLoader();

  private WebApplications() {}

  /** The web application's loader at or above this one, as for a JSP; null if there is none. */
  static @Nullable ClassLoader loaderAround(@Nullable ClassLoader inner) {
    for (ClassLoader loader = inner;
        loader != null && loader != SYSTEM;
        loader = loader.getParent()) {
      // Spring Boot's embedded Tomcat has a loader of another class, and is one application.
      String type = loader.getClass().getName();
      if (type.equals("org.apache.catalina.loader.ParallelWebappClassLoader")
          || type.equals("org.apache.catalina.loader.WebappClassLoader")) {
        return loader;
      }
    }
    return null;
  }

  /** Null for a root application that has nothing to tell it from the JVM's own. */
  static @Nullable Application read(ClassLoader loader)
      throws ReflectiveOperationException, IOException {
    // Such as shop#admin##4.2: the context's path, and a version that is deployed in parallel.
    String[] context =
        String.valueOf(Foreign.of(loader).call("getContextName").text()).split("##", 2);
    String name = Builds.withoutVersion(context[0]).replace('#', '/');
    boolean isRoot = name.equals("ROOT") || name.equals("Unknown");
    File location = null;
    for (URL classes : ((URLClassLoader) loader).getURLs()) {
      location = location != null ? location : Archive.around(classes, "WEB-INF/");
    }
    if (location == null) {
      return isRoot ? null : new Application(name, null, null);
    }
    try (Archive archive = new Archive(location)) {
      if (isRoot) {
        name = Builds.ownMavenProperties(archive, "").getProperty("artifactId", name);
      }
      return Builds.read(archive, name, "");
    }
  }
}
