package dev.snowtag.agent.weave;

import java.util.Arrays;

/** A row of the {@link HookTable}. */
final class Hook {
  final Feed feed;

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
    this.className = className;
    this.methods = methods;
    this.descriptorStart = descriptorStart;
    this.feed = feed;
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
