package dev.snowtag.emulator.internal.routine;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.stage.Directories;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A routine's own copy of its imports, its compiled source, and the loader for both. */
final class HandlerFiles implements AutoCloseable {
  private final Path directory;
  private final Map<String, Path> staged = new LinkedHashMap<>();
  private @Nullable HandlerLoader loader;

  HandlerFiles(Path directory) {
    this.directory = directory;
  }

  ClassLoader load(Definition definition, HandlerServices services, Execution execution)
      throws IOException {
    Path imports = Files.createDirectories(directory.resolve("imports"));
    Path classes = Files.createDirectories(directory.resolve("classes"));
    List<Path> jars = new ArrayList<>();
    for (String location : definition.code().imports()) {
      staged.put(location, execution.stage(location).resolve());
    }
    checkImportsExist();
    for (Path file : staged.values()) {
      Path copy = imports.resolve(file.getFileName());
      if (Files.exists(copy)) {
        throw SqlError.compilation(
            ErrorCode.INVALID_DEFINITION,
            "Two IMPORTS have the name '" + file.getFileName() + "'.");
      }
      Files.copy(file, copy);
      if (copy.toString().endsWith(".jar")) {
        jars.add(copy);
      }
    }
    InlineCompiler.compile(definition, jars, classes);
    List<Path> classPath = new ArrayList<>(List.of(classes, imports));
    classPath.addAll(jars);
    loader = new HandlerLoader(classPath, imports, definition.code(), services);
    return loader;
  }

  /** Snowflake reads the imports anew for each query, so a routine fails once one is removed. */
  void checkImportsExist() {
    staged.forEach(
        (location, file) -> {
          if (!Files.isRegularFile(file)) {
            throw SqlError.fileNotFound(location);
          }
        });
  }

  /** Writes the compiled source as the jar that TARGET_PATH names. */
  void saveClasses(Path jar) throws IOException {
    Path classes = directory.resolve("classes");
    Files.createDirectories(jar.getParent());
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = classes.relativize(file).toString().replace(File.separatorChar, '/');
        out.putNextEntry(new JarEntry(name));
        Files.copy(file, out);
      }
    }
  }

  @Override
  public void close() {
    try {
      if (loader != null) {
        loader.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Directories.delete(directory);
    }
  }
}
