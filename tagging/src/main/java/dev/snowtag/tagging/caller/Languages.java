package dev.snowtag.tagging.caller;

import org.jspecify.annotations.Nullable;

/** Tells from a frame which compiler made its class. */
final class Languages {
  private Languages() {}

  static SourceNames of(Frame frame) {
    String name = frame.className();
    String file = String.valueOf(frame.fileName());
    if (name.startsWith(JspClass.PACKAGE)) {
      return new JspClass(frame);
    } else if (file.endsWith(".rb") || ScriptClass.isPython(name)) {
      return new ScriptClass(name, file);
    } else if (file.endsWith(".clj")
        || file.endsWith(".cljc")
        || file.equals("NO_SOURCE_FILE")
        || name.contains(".proxy$")
        || isClojureFunction(frame.fileName() == null ? frame.type() : null)) {
      return new ClojureClass(name);
    }
    return SourceClass.of(frame);
  }

  /** One that was read from a string has no file. */
  private static boolean isClojureFunction(@Nullable Class<?> type) {
    Class<?> parent = type == null ? null : type.getSuperclass();
    String name = parent == null ? "" : parent.getName();
    return name.equals("clojure.lang.AFunction") || name.equals("clojure.lang.RestFn");
  }
}
