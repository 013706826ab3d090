package dev.snowtag.tagging.origin;

import dev.snowtag.tagging.config.Environment;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.security.CodeSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Judges a class by the jar or folder that it came from. Thread-safe. */
public final class Provenance {
  /** A server may deploy jars without end. */
  private static final int MAX_PLACES = 256;

  /** What a class's origin says. */
  public enum Verdict {
    OWN,
    STRANGER,
    NOTHING
  }

  private final Environment environment;

  /** A web application's by its location, and the JVM's under the empty name. */
  private final Map<String, Home> homes = new ConcurrentHashMap<>();

  private final Map<String, Imprint> imprints = new ConcurrentHashMap<>();

  public Provenance(Environment environment) {
    this.environment = environment;
  }

  public static boolean isTestCode(@Nullable Class<?> type) {
    URL location = type == null ? null : locationOf(type);
    return location != null && BuildFolders.isOfTests(location.toString());
  }

  public Verdict of(@Nullable Class<?> type) {
    URL location = type == null ? null : locationOf(type);
    if (type == null || location == null) {
      return Verdict.NOTHING;
    }
    try {
      return of(
          type.getName(), location, type.getClassLoader() == ClassLoader.getSystemClassLoader());
    } catch (IOException | RuntimeException unreadable) {
      return Verdict.NOTHING;
    }
  }

  Verdict of(String className, URL location, boolean isOnClassPath) throws IOException {
    String url = location.toString();
    if (url.contains("BOOT-INF/classes")
        || url.contains("WEB-INF/classes")
        || BuildFolders.isOutput(url)) {
      return Verdict.OWN;
    }
    Home home = homeBeside(location, isOnClassPath);
    String maker = Makers.ofClass(className);
    if (home.makers.contains(maker)) {
      return Verdict.OWN;
    } else if (home.makers.isEmpty() || KnownLibraries.match(className) > 0) {
      return Verdict.NOTHING;
    }
    Imprint jar = imprints.get(url);
    jar = jar != null ? jar : remember(imprints, url, Imprint.at(location));
    return home.isStranger(maker, location, jar) ? Verdict.STRANGER : Verdict.NOTHING;
  }

  /** A jar of another class loader, such as a plug-in or a job, has no home to differ from. */
  private Home homeBeside(URL location, boolean isOnClassPath) throws IOException {
    String url = location.toString();
    File web = url.contains("WEB-INF/lib/") ? Archive.around(location, "WEB-INF/") : null;
    if (web == null && !isOnClassPath && !url.contains("-INF/lib/")) {
      return Home.UNKNOWN;
    }
    String key = web == null ? "" : web.getPath();
    Home home = homes.get(key);
    if (home != null) {
      return home;
    }
    return remember(homes, key, web == null ? Home.ofJvm(environment) : Home.ofWebApplication(web));
  }

  private static <T> T remember(Map<String, T> known, String key, T value) {
    if (known.size() >= MAX_PLACES) {
      known.clear();
    }
    known.put(key, value);
    return value;
  }

  private static @Nullable URL locationOf(Class<?> type) {
    try {
      CodeSource source = type.getProtectionDomain().getCodeSource();
      return source == null ? null : source.getLocation();
    } catch (SecurityException hidden) {
      return null;
    }
  }
}
