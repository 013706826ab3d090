package dev.snowtag.agent.jdk;

import java.lang.reflect.AccessibleObject;
import java.util.function.Consumer;

/** The one class of the private loader to which the JDK's packages are opened. */
public final class Opener implements Consumer<AccessibleObject> {
  @Override
  public void accept(AccessibleObject member) {
    member.setAccessible(true);
  }
}
