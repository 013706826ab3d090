package dev.snowtag.tagging.caller;

import dev.snowtag.tagging.reflect.Foreign;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Jasper compiles {@code /WEB-INF/list.jsp} to {@code WEB_002dINF.list_jsp} in its own package. */
final class JspClass implements SourceNames {
  static final String PACKAGE = "org.apache.jsp.";

  private static final Pattern CODE = Pattern.compile("_(00[0-9a-f]{2})|[._]");

  private final String page;

  /** Jasper's map from the generated lines to the page's. It holds text and numbers alone. */
  private final Foreign lines;

  JspClass(Frame frame) {
    String name = frame.className().substring(PACKAGE.length() - 1).replaceFirst("\\$.*", "");
    StringBuffer path = new StringBuffer();
    Matcher code = CODE.matcher(name);
    while (code.find()) {
      char plain = code.group().equals(".") ? '/' : '.';
      plain = code.group(1) == null ? plain : (char) Integer.parseInt(code.group(1), 16);
      code.appendReplacement(path, Matcher.quoteReplacement(String.valueOf(plain)));
    }
    page = code.appendTail(path).toString();
    lines = lines(frame.type());
  }

  @Override
  public @Nullable SourceMethod method(String binaryName) {
    return new SourceMethod("", page, this);
  }

  @Override
  public int line(Frame frame) {
    try {
      Foreign input = lines.call("getInputLineNumber", frame.line());
      String file = input.field("fileName").text();
      // The line may be one of an included file.
      boolean isOwn = file != null && page.endsWith(file);
      return isOwn ? Integer.parseInt(String.valueOf(input.field("lineNumber").text())) : 0;
    } catch (ReflectiveOperationException | RuntimeException otherJasper) {
      return 0;
    }
  }

  private static Foreign lines(@Nullable Class<?> type) {
    try {
      return type == null
          ? Foreign.of(null)
          : Foreign.classNamed("org.apache.jasper.compiler.SmapUtil", type)
              .call("loadSmap", type.getName(), type.getClassLoader());
    } catch (ReflectiveOperationException otherJasper) {
      return Foreign.of(null);
    }
  }
}
