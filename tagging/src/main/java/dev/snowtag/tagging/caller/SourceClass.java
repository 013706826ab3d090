package dev.snowtag.tagging.caller;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Undoes the names that the Java, Scala and Kotlin compilers and proxy makers give classes. */
final class SourceClass implements SourceNames {
  /** Each starts what a generated subclass adds to the name of the class that it stands for. */
  private static final String[] PROXY_MARKS = {
    "$$SpringCGLIB",
    "$$EnhancerBy",
    "$$FastClassBy",
    "$HibernateProxy",
    "$ByteBuddy",
    "_$$_",
    "$Proxy$",
    "_ClientProxy",
    "_Subclass",
    "$MockitoMock",
  };

  private final String packagePrefix;
  private final StringBuilder name = new StringBuilder();
  private final boolean isProxy;
  private boolean isAnonymous;

  /** For a class that has no name in the source: the method in which it stands. */
  private @Nullable String enclosingMethod;

  private SourceClass(String binaryName, boolean isProxy) {
    this.isProxy = isProxy;
    packagePrefix = binaryName.substring(0, binaryName.lastIndexOf('.') + 1);
    // Groovy keeps the bodies of a trait's methods in a class beside it.
    String[] parts =
        binaryName.substring(packagePrefix.length()).replace("$Trait$Helper", "").split("\\$", -1);
    name.append(parts[0]);
    boolean numbered = isNumber(parts[parts.length - 1]);
    for (int i = 1; i < parts.length && !isAnonymous; i++) {
      readPart(parts[i], i + 1 < parts.length ? parts[i + 1] : "", numbered);
    }
  }

  static SourceClass of(Frame frame) {
    String binaryName = frame.className();
    for (String mark : PROXY_MARKS) {
      int at = binaryName.indexOf(mark, binaryName.lastIndexOf('.') + 2);
      if (at > 0) {
        return proxied(binaryName.substring(0, at));
      }
    }
    SourceClass source = new SourceClass(binaryName, false);
    if (source.isAnonymous && source.enclosingMethod == null) {
      source.enclosingMethod = enclosingMethod(frame.type());
    }
    // Kotlin puts the top-level functions of Job.kt into a class JobKt.
    int suffix = source.name.length() - "Kt".length();
    if (suffix > 0 && source.name.lastIndexOf("Kt") == suffix) {
      String file = source.name.substring(0, suffix) + ".kt";
      source.name.setLength(file.equalsIgnoreCase(frame.fileName()) ? suffix : suffix + 2);
    }
    return source;
  }

  static SourceClass proxied(String binaryName) {
    return new SourceClass(binaryName, true);
  }

  @Override
  public @Nullable SourceMethod method(String binaryName) {
    if (binaryName.startsWith("access$")) {
      return null;
    }
    String className = name.toString();
    String simpleName = className.substring(className.lastIndexOf('.') + 1);
    String method = enclosingMethod != null ? enclosingMethod : binaryName;
    return new SourceMethod(
        packagePrefix, className + "." + MethodNames.inSource(method, simpleName), this);
  }

  @Override
  public int line(Frame frame) {
    return isProxy ? 0 : frame.line();
  }

  private void readPart(String part, String next, boolean numbered) {
    switch (part) {
      case "": // Scala's objects end in $
      case "class": // Scala 2.11's trait bodies
      case "package": // Scala 3's top-level definitions
      case "Companion":
      case "DefaultImpls":
        return;
      case "anonfun": // Scala 2.11: Job$$anonfun$load$1
        enclosingMethod = isNumber(next) ? "<init>" : next;
        isAnonymous = true;
        return;
      case "delayedInit": // the body of a Scala App
        enclosingMethod = "<init>";
        isAnonymous = true;
        return;
      default:
        break;
    }
    int groovy = Math.max(part.lastIndexOf("_closure"), part.lastIndexOf("_lambda"));
    if (groovy >= 0
        && part.startsWith("_")) { // Groovy: Job$_load_closure1, or in a field Job$_closure1
      enclosingMethod = groovy == 0 ? "<init>" : part.substring(1, groovy);
      isAnonymous = true;
    } else if (part.equals("anon") || isNumber(part)) {
      isAnonymous = true;
    } else if (numbered && Character.isLowerCase(part.charAt(0))) { // Kotlin: Job$load$1
      enclosingMethod = part;
      isAnonymous = true;
    } else {
      // A local class has a number first: Job$1Step.
      name.append('.').append(part.substring(leadingDigits(part)));
    }
  }

  private static @Nullable String enclosingMethod(@Nullable Class<?> anonymous) {
    try {
      Class<?> type = anonymous;
      while (type != null
          && type.getEnclosingClass() != null
          && type.getEnclosingClass().isAnonymousClass()) {
        type = type.getEnclosingClass();
      }
      if (type == null) {
        return null;
      }
      Method method = type.getEnclosingMethod();
      if (method != null) {
        return method.getName();
      }
      return type.getEnclosingConstructor() != null ? "<init>" : null;
    } catch (LinkageError | InternalError unreadable) {
      // Some method of the outer class names a missing type, or a compiler wrote a bad attribute.
      return null;
    }
  }

  private static boolean isNumber(String part) {
    return !part.isEmpty() && leadingDigits(part) == part.length();
  }

  private static int leadingDigits(String part) {
    int digits = 0;
    while (digits < part.length() && Character.isDigit(part.charAt(digits))) {
      digits++;
    }
    return digits;
  }
}
