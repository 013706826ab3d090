package dev.snowtag.tagging.app;

import dev.snowtag.tagging.reflect.Foreign;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The names that Spring Boot applications have given themselves, from whichever of its sources. */
public final class SpringNames {
  static final String PROPERTY = "spring.application.name";

  private static final Map<ClassLoader, String> OF_WEB_APPLICATIONS =
      Collections.synchronizedMap(new WeakHashMap<ClassLoader, String>());

  private static volatile @Nullable String ofThisJvm;

  private SpringNames() {}

  /** The agent calls this as Spring Boot starts a context, before it has any bean. */
  public static void note(@Nullable Object context) throws ReflectiveOperationException {
    String name = Foreign.of(context).call("getEnvironment").call("getProperty", PROPERTY).text();
    if (name == null || name.trim().isEmpty()) {
      return;
    }
    ClassLoader web = WebApplications.loaderAround(Thread.currentThread().getContextClassLoader());
    if (web == null) {
      ofThisJvm = name.trim();
    } else {
      OF_WEB_APPLICATIONS.put(web, name.trim());
    }
  }

  static @Nullable String ofThisJvm() {
    return ofThisJvm;
  }

  static @Nullable String of(ClassLoader webApplication) {
    return OF_WEB_APPLICATIONS.get(webApplication);
  }
}
