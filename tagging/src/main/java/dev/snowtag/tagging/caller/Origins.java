package dev.snowtag.tagging.caller;

import dev.snowtag.tagging.config.Environment;
import dev.snowtag.tagging.origin.KnownLibraries;
import dev.snowtag.tagging.origin.Prefixes;
import dev.snowtag.tagging.origin.Provenance;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Tells application code from the rest: by the options, then by origin, and last by package. */
final class Origins {
  /** The last is the class that core generates around a stored procedure. */
  private static final List<String> PLATFORM =
      Arrays.asList("java", "javax", "jdk", "sun", "com.sun", "dev.snowtag", "SnowtagHandler");

  private final List<String> include;
  private final List<String> skip;
  private final Set<String> drivers = ConcurrentHashMap.newKeySet();
  private final Provenance provenance = new Provenance(Environment.ofThisJvm());

  Origins(List<String> include, List<String> skip) {
    this.include = include;
    this.skip = skip;
    drivers.add("net.snowflake.client");
  }

  boolean addDriver(String packageName) {
    // Reading takes no lock, and nearly every call finds it there.
    return !drivers.contains(packageName) && drivers.add(packageName);
  }

  boolean isDriver(String className) {
    return Prefixes.longest(drivers, className) > 0;
  }

  boolean isIncluded(String className) {
    // Our own frames are on every stack, so including them would name no job.
    return Prefixes.longest(include, className) > Prefixes.longest(skip, className)
        && !Prefixes.covers("dev.snowtag", className);
  }

  /** Whether {@code include} names this very class, or claims it from a library. */
  boolean isClaimed(String className) {
    return include.contains(className)
        || (isIncluded(className) && (KnownLibraries.match(className) > 0 || isDriver(className)));
  }

  Origin of(Frame frame) {
    Origin origin = byName(frame.className());
    return origin != null ? origin : byOrigin(frame.className(), frame.type());
  }

  Origin of(Class<?> type) {
    Origin origin = byName(type.getName());
    return origin != null ? origin : byOrigin(type.getName(), type);
  }

  private @Nullable Origin byName(String className) {
    boolean isSkipped = Prefixes.longest(skip, className) > 0;
    if (isIncluded(className)) {
      return Origin.APPLICATION;
    } else if (!isSkipped
        && (className.startsWith(JspClass.PACKAGE)
            || className.startsWith(ScriptClass.PYTHON_PACKAGE))) {
      // The job's own code, compiled into a library's package.
      return Origin.APPLICATION;
    } else if (Prefixes.longest(PLATFORM, className) > 0) {
      return Origin.PLATFORM;
    }
    boolean isSnowflakes = isDriver(className) || Prefixes.covers("net.snowflake", className);
    return isSkipped || isSnowflakes ? Origin.LIBRARY : null;
  }

  private Origin byOrigin(String className, @Nullable Class<?> type) {
    Provenance.Verdict verdict = provenance.of(type);
    boolean isOwn =
        verdict == Provenance.Verdict.OWN
            || (verdict == Provenance.Verdict.NOTHING && KnownLibraries.match(className) == 0);
    return isOwn ? Origin.APPLICATION : Origin.LIBRARY;
  }
}
