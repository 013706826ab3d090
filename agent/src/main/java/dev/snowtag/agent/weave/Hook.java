package dev.snowtag.agent.weave;

import dev.snowtag.tagging.hosts.HostRow;
import java.util.Arrays;

/** A row of the {@link HookTable}. */
final class Hook {
  final Feed feed;

  /** Stands for the feed, or for the host, in woven code. */
  final int number;

  private final String className;
  private final String methods;
  private final String descriptorStart;

  /**
   * Describes a hook.
   *
   * @param className an internal name, or from a slash on its end, which survives relocation
   * @param methods names, with spaces between
   * @param descriptorStart how their descriptors start; a bracket alone takes every overload
   */
  Hook(String className, String methods, String descriptorStart, Feed feed) {
    this(className, methods, descriptorStart, feed, Call.numberOf(feed));
  }

  private Hook(String className, String methods, String descriptorStart, Feed feed, int number) {
    this.number = number;
    this.className = className;
    this.methods = methods;
    this.descriptorStart = descriptorStart;
    this.feed = feed;
  }

  /** Reads one of a row's places: {@code class#methods(descriptor}. */
  static Hook ofHost(HostRow row, String place) {
    int methods = place.indexOf('#');
    int descriptor = place.indexOf('(');
    return new Hook(
        place.substring(0, methods),
        place.substring(methods + 1, descriptor),
        place.substring(descriptor),
        Feed.HOST,
        Call.numberOf(row));
  }

  boolean isIn(String internalName) {
    return className.charAt(0) == '/'
        ? internalName.endsWith(className)
        : internalName.equals(className);
  }

  boolean isOn(String method, String descriptor) {
    return descriptor.startsWith(descriptorStart)
        && Arrays.asList(methods.split(" ", -1)).contains(method);
  }
}
