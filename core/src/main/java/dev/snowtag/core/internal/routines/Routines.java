package dev.snowtag.core.internal.routines;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.snowtag.core.internal.expr.Literals;
import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.jdbc.Scratch;
import dev.snowtag.core.internal.loading.TempDirectory;
import dev.snowtag.core.internal.loading.Transfers;
import dev.snowtag.core.internal.packaging.Artifact;
import dev.snowtag.core.internal.packaging.Packager;
import dev.snowtag.core.internal.stage.FileOptions;
import dev.snowtag.core.internal.stage.StagePath;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.types.Variant;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Registers and calls one session's functions and procedures. Thread-safe. */
public final class Routines {
  private static final String FOLDER = "snowtag/";

  private final QueryRunner runner;
  private final Dependencies dependencies = new Dependencies();
  private @Nullable Packager packager;

  public Routines(QueryRunner runner) {
    this.runner = runner;
  }

  public Dependencies dependencies() {
    return dependencies;
  }

  /**
   * Uploads what is missing and creates the routine. Whatever the client can refuse, it refuses
   * before the first statement.
   *
   * @param name null for a made-up one
   * @param stageLocation where a permanent routine keeps its files; null for a temporary one
   * @return the name to call it by
   */
  public String register(
      Declaration routine, @Nullable String name, @Nullable String stageLocation) {
    String given = name == null ? null : Identifiers.objectName(name);
    StagePath permanent = stageLocation == null ? null : StagePath.parse(stageLocation);
    List<Artifact> artifacts = packager().pack(routine.call(), dependencies.local());
    return runner.action(routine.kind().action, () -> create(routine, given, permanent, artifacts));
  }

  /** The statement that calls a procedure. */
  public static String call(String name, @Nullable Object[] arguments) {
    return Arrays.stream(arguments)
        .map(Routines::argument)
        .collect(joining(", ", "CALL " + Identifiers.objectName(name) + "(", ")"));
  }

  private String create(
      Declaration routine,
      @Nullable String given,
      @Nullable StagePath permanent,
      List<Artifact> artifacts) {
    Scratch.requireNoTransaction(runner, "This makes a function or procedure");
    StagePath stage =
        permanent != null ? permanent : StagePath.parse(runner.temporaryObjects().stage());
    StagePath folder = new StagePath(stage.stage(), stage.path().replaceFirst("/*$", "/") + FOLDER);
    upload(artifacts, folder);
    List<String> imports = new ArrayList<>(dependencies.staged());
    artifacts.forEach(artifact -> imports.add(folder + artifact.path()));
    String name =
        given != null
            ? given
            : runner.temporaryObjects().newName(routine.kind().keyword, routine.parameterTypes());
    List<String> packages = dependencies.packages(routine.kind() == Declaration.Kind.PROCEDURE);
    int runtime = Packager.runtimeFor(artifacts);
    runner.execute(routine.create(name, permanent == null, runtime, imports, packages));
    return name;
  }

  /** Made late, so that a session with no routines loads none of its classes. */
  private synchronized Packager packager() {
    if (packager == null) {
      packager = new Packager();
    }
    return packager;
  }

  /** One LIST, and one PUT for each folder that lacks files. */
  private synchronized void upload(List<Artifact> artifacts, StagePath folder) {
    List<String> listed =
        runner.report("LIST " + folder.sql()).stream().map(row -> row.text("name")).toList();
    artifacts.stream()
        .filter(
            artifact -> listed.stream().noneMatch(name -> name.endsWith(FOLDER + artifact.path())))
        .collect(groupingBy(Artifact::folder))
        .forEach((subfolder, missing) -> put(missing, folder + subfolder));
  }

  private void put(List<Artifact> artifacts, String location) {
    try (TempDirectory local = TempDirectory.create()) {
      for (Artifact artifact : artifacts) {
        artifact.content().writeTo(local.path().resolve(artifact.name()));
      }
      new Transfers(runner)
          .put(
              local.path() + File.separator + "*",
              StagePath.parse(location),
              FileOptions.NONE.with("AUTO_COMPRESS", false));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot prepare the function's files: " + e, e);
    }
  }

  private static String argument(@Nullable Object value) {
    if (value instanceof Object[] || value instanceof Collection || value instanceof Map) {
      return Literals.of(new Variant(value)).sql()
          + (value instanceof Map ? "::OBJECT" : "::ARRAY");
    }
    return Literals.of(value).sql();
  }
}
