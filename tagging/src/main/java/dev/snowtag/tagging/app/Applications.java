package dev.snowtag.tagging.app;

import dev.snowtag.tagging.caller.CallerFinder;
import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.config.Environment;
import dev.snowtag.tagging.config.Options;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Says which application a query belongs to. A name that someone chose beats one that is found, and
 * a file that cannot be read only costs what it would have told. Thread-safe.
 */
public final class Applications {
  private final @Nullable String givenName;
  private final @Nullable String givenVersion;
  private final Application launched;
  private final Map<ClassLoader, Optional<Application>> web =
      Collections.synchronizedMap(new WeakHashMap<ClassLoader, Optional<Application>>());
  private final Diagnostics diagnostics;

  public Applications(Options options, Environment environment, Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    String name = options.app();
    name = name != null ? name : environment.setting("otel.service.name");
    givenName = name != null ? name : resourceAttribute(environment, "service.name");
    givenVersion = resourceAttribute(environment, "service.version");
    // Skipping the main class as a caller must not rename the application.
    CallerFinder code = new CallerFinder(options.include(), Collections.emptyList());
    Launch launch = new Launch(environment, code);
    Application found;
    try {
      found = launch.application();
    } catch (IOException | RuntimeException unreadable) {
      found = new Application(launch.plainName(), null, null);
    }
    launched = found.with(environment.setting(SpringNames.PROPERTY), givenVersion);
  }

  /** The JVM's own application; {@code hostsName} is what a host such as Spark calls it. */
  public Application ofThisJvm(@Nullable String hostsName) {
    String name = givenName != null ? givenName : hostsName;
    return launched.with(name != null ? name : SpringNames.ofThisJvm(), null);
  }

  /** The web application that this thread works for, or that has this class; null if none. */
  public @Nullable Application ofWebApplication(@Nullable Class<?> caller) {
    ClassLoader loader =
        WebApplications.loaderAround(caller == null ? null : caller.getClassLoader());
    if (loader == null) {
      loader = WebApplications.loaderAround(Thread.currentThread().getContextClassLoader());
    }
    if (loader == null) {
      return null;
    }
    Optional<Application> known = web.get(loader);
    if (known == null) {
      known = Optional.ofNullable(read(loader));
      web.put(loader, known);
    }
    String name = givenName != null ? givenName : SpringNames.of(loader);
    return known.isPresent() ? known.get().with(name, givenVersion) : null;
  }

  private @Nullable Application read(ClassLoader loader) {
    try {
      return WebApplications.read(loader);
    } catch (ReflectiveOperationException | IOException | RuntimeException fault) {
      diagnostics.fault("naming a web application", "its tags have the server's name", fault);
      return null;
    }
  }

  private static @Nullable String resourceAttribute(Environment environment, String key) {
    for (@Nullable String attributes :
        new String[] {
          environment.property("otel.resource.attributes"),
          environment.variable("OTEL_RESOURCE_ATTRIBUTES")
        }) {
      if (attributes != null) {
        Matcher value =
            Pattern.compile("(?:^|,)\\s*" + Pattern.quote(key) + "\\s*=([^,]+)")
                .matcher(attributes);
        if (value.find()) {
          return value.group(1).trim();
        }
      }
    }
    return null;
  }
}
