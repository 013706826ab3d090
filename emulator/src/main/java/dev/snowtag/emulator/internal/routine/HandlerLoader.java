package dev.snowtag.emulator.internal.routine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.snowtag.emulator.internal.engine.Logins;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One routine's classes. As in Snowflake, they see the JDK, the driver and their imports, and
 * nothing else of the JVM that the emulator runs in.
 */
final class HandlerLoader extends URLClassLoader implements BiFunction<String, String, Object> {
  private static final String IMPORT_DIRECTORY = "com.snowflake.import_directory";
  private static final int CLASS_VERSION_OF_JAVA_0 = 44;

  static {
    registerAsParallelCapable();
  }

  private final Definition.Code code;
  private final Path classes;
  private final HandlerServices services;

  /** Stands in for {@link #IMPORT_DIRECTORY}, which has another value for each routine. */
  private final String ownProperty =
      ("snowtag.imports." + Logins.newSecret()).substring(0, IMPORT_DIRECTORY.length());

  private final Path importDirectory;

  /** The class path starts with the directory for compiled classes. */
  HandlerLoader(
      List<Path> classPath, Path importDirectory, Definition.Code code, HandlerServices services)
      throws IOException {
    super(new URL[0], getPlatformClassLoader());
    this.code = code;
    this.classes = classPath.get(0);
    this.services = services;
    this.importDirectory = importDirectory;
    for (Path entry : classPath) {
      addURL(entry.toUri().toURL());
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (name.startsWith("net.snowflake.")) {
      return Class.forName(name, false, HandlerLoader.class.getClassLoader());
    }
    byte[] bytes;
    try (InputStream in = open(name)) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      bytes = in.readAllBytes();
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
    int needed = ByteBuffer.wrap(bytes).getShort(6) - CLASS_VERSION_OF_JAVA_0;
    if (needed > code.runtime()) {
      throw new UnsupportedClassVersionError(
          "%s needs Java %d, but RUNTIME_VERSION is %d".formatted(name, needed, code.runtime()));
    }
    return defineClass(name, withOwnProperty(bytes), 0, bytes.length);
  }

  /** The stand-ins see only the JDK's types, so they reach the emulator through their loader. */
  @Override
  public Object apply(String kind, String name) {
    return services.find(kind, name);
  }

  @Override
  public void close() throws IOException {
    System.clearProperty(ownProperty);
    super.close();
  }

  /** Few handlers use the provided types, so those are compiled when one first asks. */
  private synchronized @Nullable InputStream open(String className) throws IOException {
    String file = className.replace('.', '/') + ".class";
    if (InlineCompiler.isProvidedType(className) && !Files.exists(classes.resolve(file))) {
      InlineCompiler.compileProvidedTypes(code, classes);
    }
    return getResourceAsStream(file);
  }

  /** The two names have one length, so the class file stays valid. */
  private byte[] withOwnProperty(byte[] bytes) {
    String content = new String(bytes, ISO_8859_1);
    if (!content.contains(IMPORT_DIRECTORY)) {
      return bytes;
    }
    System.setProperty(ownProperty, importDirectory + File.separator);
    return content.replace(IMPORT_DIRECTORY, ownProperty).getBytes(ISO_8859_1);
  }
}
