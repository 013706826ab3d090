package dev.snowtag.it.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static net.bytebuddy.description.modifier.Visibility.PUBLIC;
import static net.bytebuddy.matcher.ElementMatchers.isAbstract;
import static net.snowflake.lookalike.Forwarder.INSIDE;

import dev.snowtag.it.harness.Built;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.implementation.InvocationHandlerAdapter;
import net.snowflake.lookalike.Forwarder;

/** Makes drivers that the agent has not seen. Each method returns a class path. */
final class UnknownDrivers {
  private static final ByteBuddy CLASSES = new ByteBuddy(ClassFileVersion.JAVA_V8);

  private UnknownDrivers() {}

  /** A real driver, in which these private members have other names. */
  static Path[] hiding(Path folder, String version, String... members) throws IOException {
    try (ZipFile jar = new ZipFile(Built.driver(version).toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().matches("net/snowflake/client/(?!jdbc/internal/).*\\.class")) {
          String original = new String(jar.getInputStream(entry).readAllBytes(), ISO_8859_1);
          String renamed = original;
          for (String member : members) {
            // A constant of a class file starts with its length.
            String length = "\0" + (char) member.length();
            renamed = renamed.replace(length + member, length + "_" + member.substring(1));
          }
          if (!renamed.equals(original)) {
            Path file = folder.resolve(entry.getName());
            Files.createDirectories(file.getParent());
            Files.writeString(file, renamed, ISO_8859_1);
          }
        }
      }
    }
    return new Path[] {folder, Built.driver(version)};
  }

  /** Driver 5's public classes and its wrappers, with nothing of driver 4's inside. */
  static Path[] likeVersion5(Path folder) throws IOException {
    TypeDescription statementApi =
        save(
            CLASSES
                .makeInterface()
                .name("net.snowflake.client.api.statement.SnowflakeStatement")
                .defineMethod("setParameter", void.class, PUBLIC)
                .withParameters(String.class, Object.class)
                .withoutCode()
                .defineMethod("getQueryID", String.class, PUBLIC)
                .withoutCode()
                .defineMethod("executeAsyncQuery", ResultSet.class, PUBLIC)
                .withParameters(String.class)
                .withoutCode(),
            folder);
    TypeDescription connectionApi =
        save(
            CLASSES
                .makeInterface()
                .name("net.snowflake.client.api.connection.SnowflakeConnection")
                .defineMethod("getSessionID", String.class, PUBLIC)
                .withoutCode()
                .defineMethod("uploadStream", void.class, PUBLIC)
                .withParameters(
                    String.class, String.class, InputStream.class, String.class, boolean.class)
                .withoutCode(),
            folder);
    TypeDescription base = TypeDescription.ForLoadedType.of(Forwarder.class);
    save(forwarding(Forwarder.DRIVER, base, Driver.class), folder);
    for (String prefix : List.of("Snowflake", "DecoratedSnowflake")) {
      String connection = INSIDE + "connection." + prefix + "ConnectionImpl";
      save(forwarding(connection, base, Connection.class).implement(connectionApi), folder);
      TypeDescription parent = base;
      for (Class<?> api :
          List.of(Statement.class, PreparedStatement.class, CallableStatement.class)) {
        String name = INSIDE + "statement." + prefix + api.getSimpleName() + "Impl";
        parent = save(forwarding(name, parent, api).implement(statementApi), folder);
      }
    }
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(Driver.class.getName()), Forwarder.DRIVER);
    Path[] sender = hiding(folder, "3.28.0", "executeHelper");
    return new Path[] {folder, Built.sourceOf(Forwarder.class), sender[1]};
  }

  private static DynamicType.Builder<?> forwarding(
      String name, TypeDescription parent, Class<?> api) {
    return CLASSES
        .subclass(parent)
        .name(name)
        .implement(api)
        .method(isAbstract())
        .intercept(InvocationHandlerAdapter.toField("handler"));
  }

  private static TypeDescription save(DynamicType.Builder<?> type, Path folder) throws IOException {
    try (DynamicType made = type.make()) {
      made.saveIn(folder.toFile());
      return made.getTypeDescription();
    }
  }
}
