package dev.snowtag.benchmarks;

import static java.util.stream.Collectors.joining;

import com.example.bench.IdleAgent;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** The flags, class path and environment of a JVM to measure. */
record Jvm(List<String> flags, String classPath, Map<String, String> variables) {
  static final String AGENT = "-javaagent:agent/target/snowtag-agent.jar";
  static final File ERRORS = new File("benchmarks/target/stderr.log");

  Jvm(String classPath) {
    this(List.of(), classPath, Map.of());
  }

  /** The measured programs, the driver and OpenTelemetry's API, with nothing of Snowtag. */
  static Jvm plain() {
    return new Jvm(ownClassPath("classes|snowflake-jdbc.*|opentelemetry.*"));
  }

  /** The measured programs with {@code Tag}, and with what the driver that sends nothing needs. */
  static Jvm withHollowDriver() {
    return new Jvm(ownClassPath("classes|snowtag-tags.*|jackson-.*"));
  }

  /** The same with {@code core} and what it needs. */
  static Jvm withCore() {
    return new Jvm(
        ownClassPath(
            "classes|snowflake-jdbc.*|snowtag-(core|tag|sql).*|opentelemetry.*|slf4j.*|jackson.*"));
  }

  /** The measured programs and DuckDB. */
  static Jvm withDuckDb() {
    return new Jvm(ownClassPath("classes|duckdb_jdbc.*"));
  }

  static Path peer(String name) {
    return Path.of("benchmarks/peers", name, "target/dependency");
  }

  Jvm withAgent() {
    return with(AGENT);
  }

  /** The jar is a manifest alone, as the agent's class is on the class path. */
  Jvm withIdleAgent() throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", IdleAgent.class.getName());
    Path jar = Path.of("benchmarks/target/idle-agent.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return with("-javaagent:" + jar);
  }

  /** The OpenTelemetry agent at its leanest: JDBC alone, and no exporter or cloud detector. */
  Jvm withOpenTelemetry(String... more) throws IOException {
    try (Stream<Path> jars = Files.list(peer("opentelemetry"))) {
      return with(
              "-javaagent:" + jars.findFirst().orElseThrow(),
              "-Dotel.instrumentation.common.default-enabled=false",
              "-Dotel.instrumentation.jdbc.enabled=true",
              "-Dotel.javaagent.logging=none",
              "-Dotel.traces.exporter=none",
              "-Dotel.metrics.exporter=none",
              "-Dotel.logs.exporter=none")
          .with(more);
    }
  }

  /** While a heap grows, page faults can take several times as long as the work itself. */
  Jvm withSteadyHeap() {
    return with("-Xms2g", "-XX:+AlwaysPreTouch");
  }

  Jvm with(String... more) {
    return new Jvm(Stream.concat(flags.stream(), Stream.of(more)).toList(), classPath, variables);
  }

  Jvm alsoOn(Path entry) {
    return new Jvm(flags, classPath + File.pathSeparator + entry, variables);
  }

  Jvm in(String variable, String value) {
    return new Jvm(flags, classPath, Map.of(variable, value));
  }

  ProcessBuilder process(String mainClass, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(flags);
    command.addAll(List.of("-cp", classPath, mainClass));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(variables);
    return builder.redirectError(ERRORS);
  }

  private static String ownClassPath(String fileNames) {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(entry -> new File(entry).getName().matches(fileNames))
        .collect(joining(File.pathSeparator));
  }
}
