package dev.snowtag.emulator.internal.routine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.emulator.internal.routine.Signature.Family;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.types.SqlType.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles the source in a routine's definition. */
final class InlineCompiler {
  static final String SESSION_CLASS = "com.snowflake.snowpark_java.Session";

  private static final String TYPES_PACKAGE = "com.snowflake.snowpark_java.types.";
  private static final List<String> TYPES =
      List.of("SnowflakeFile", "SnowflakeSecrets", "UsernamePassword", "CloudProviderToken");

  private InlineCompiler() {}

  /**
   * Whether it is one of the classes for files and secrets that Snowflake gives to every handler.
   */
  static boolean isProvidedType(String className) {
    return className.startsWith(TYPES_PACKAGE)
        && TYPES.contains(className.substring(TYPES_PACKAGE.length()));
  }

  /** Writes the stand-ins for those classes. */
  static void compileProvidedTypes(Definition.Code code, Path output) throws IOException {
    compile(TYPES.stream().map(InlineCompiler::standIn).toList(), List.of(), code, output);
  }

  /** Writes the classes of the source and, for a procedure, the stand-in for Snowpark's Session. */
  static void compile(Definition definition, List<Path> jars, Path output) throws IOException {
    String source = definition.code().source();
    List<JavaFileObject> sources = new ArrayList<>();
    List<Path> classPath = new ArrayList<>(jars);
    if (source != null) {
      sources.add(new Source("InlineCode", source));
      if (source.contains(TYPES_PACKAGE)) {
        TYPES.forEach(type -> sources.add(standIn(type)));
      }
      if (source.contains("net.snowflake.")) {
        classPath.add(driverJar());
      }
    }
    if (definition.family() == Family.PROCEDURE) {
      sources.add(standIn("Session"));
    }
    if (!sources.isEmpty()) {
      compile(sources, classPath, definition.code(), output);
    }
  }

  private static void compile(
      List<JavaFileObject> sources, List<Path> classPath, Definition.Code code, Path output)
      throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw SqlError.unsupported("Java handlers on a JRE, which has no compiler; use a JDK");
    }
    List<String> options = new ArrayList<>(List.of("-proc:none", "-implicit:none", "-nowarn"));
    if (code.runtime() < Runtime.version().feature()) {
      options.addAll(List.of("--release", Integer.toString(code.runtime())));
    }
    StringWriter messages = new StringWriter();
    try (StandardJavaFileManager files =
        compiler.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
      files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(output));
      if (!compiler.getTask(messages, files, null, options, null, sources).call()) {
        String hint =
            code.usesSnowpark()
                ? "Of the Snowpark package, the emulator has only Session.jdbcConnection(), SnowflakeFile and SnowflakeSecrets."
                : "";
        throw new SqlError(
            ErrorCode.HANDLER_FAILED, "Error while compiling source: " + messages + hint);
      }
    }
  }

  /** Source, because a class of such a name in the emulator's jar would hide the real one. */
  private static JavaFileObject standIn(String name) {
    try (InputStream in = InlineCompiler.class.getResourceAsStream(name + ".txt")) {
      return new Source(name, new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path driverJar() {
    try {
      Class<?> driver = Class.forName("net.snowflake.client.jdbc.SnowflakeDriver");
      return Path.of(driver.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (ClassNotFoundException | URISyntaxException e) {
      throw new IllegalStateException("Cannot find the driver's jar", e);
    }
  }

  private static final class Source extends SimpleJavaFileObject {
    private final String text;

    Source(String name, String text) {
      super(URI.create("string:///" + name + ".java"), Kind.SOURCE);
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    /** Inline source has no file name for its public class to match. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return true;
    }
  }
}
