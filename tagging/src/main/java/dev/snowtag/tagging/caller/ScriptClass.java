package dev.snowtag.tagging.caller;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Jython and JRuby make one class of a file, so a method is named after its file. */
final class ScriptClass implements SourceNames {
  static final String PYTHON_PACKAGE = "org.python.pycode";

  /** Ruby's {@code RUBY$method$load$1} or {@code RUBY$script}; Python's {@code load$1}. */
  private static final Pattern METHOD =
      Pattern.compile("RUBY\\$(?:method|block)\\$(.+)\\$\\d+|RUBY\\$.+|(.+)\\$(\\d+)");

  private final String packagePrefix;
  private final String script;

  ScriptClass(String binaryName, String file) {
    boolean isModule = binaryName.endsWith("$py");
    packagePrefix = isModule ? binaryName.substring(0, binaryName.lastIndexOf('.') + 1) : "";
    script = file.replaceAll(".*[/\\\\]|\\.\\w+$", "");
  }

  static boolean isPython(String className) {
    return className.endsWith("$py") || className.startsWith(PYTHON_PACKAGE + ".");
  }

  @Override
  public @Nullable SourceMethod method(String binaryName) {
    Matcher method = METHOD.matcher(binaryName);
    if (!method.matches()) {
      return null;
    }
    String name = method.group(1) != null ? method.group(1) : method.group(2);
    if (name == null || "0".equals(method.group(3))) {
      name = "static";
    } else if ("f".equals(method.group(2))) {
      name = "lambda";
    }
    return new SourceMethod(packagePrefix, script + "." + name, this);
  }
}
