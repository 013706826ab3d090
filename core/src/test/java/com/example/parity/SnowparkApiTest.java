package com.example.parity;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;

/** Every public class, method and constructor of Snowpark Java is here too, but for known gaps. */
class SnowparkApiTest {
  private static final String SNOWPARK = "com.snowflake.snowpark_java";
  private static final String OURS = "dev.snowtag.core";

  /** The docs page of differences explains each. */
  private static final Pattern KNOWN_GAPS =
      Pattern.compile(
          String.join(
              "|",
              "\\.internal\\.|InternalUtils|\\.DataType new",
              "scala\\.|com\\.snowflake\\.snowpark\\."));

  @Test
  void coreHasSnowparksPublicApi() throws Exception {
    Set<String> missing = new TreeSet<>();
    int compared = 0;
    for (Class<?> theirs : snowparkClasses()) {
      String name = theirs.getName().replace(SNOWPARK, OURS);
      try {
        Set<String> wanted = signatures(theirs);
        compared += wanted.size();
        wanted.removeAll(signatures(Class.forName(name)));
        wanted.forEach(signature -> missing.add(name + " " + signature));
      } catch (ClassNotFoundException absent) {
        missing.add(name);
      }
    }
    missing.removeIf(signature -> KNOWN_GAPS.matcher(signature).find());

    assertThat(compared).isGreaterThan(800);
    assertThat(missing).isEmpty();
  }

  private static List<Class<?>> snowparkClasses() throws Exception {
    ClassLoader loader = SnowparkApiTest.class.getClassLoader();
    Class<?> column = Class.forName(SNOWPARK + ".Column", false, loader);
    List<Class<?>> classes = new ArrayList<>();
    File location = new File(column.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (JarFile jar = new JarFile(location)) {
      for (String entry : jar.stream().map(ZipEntry::getName).toList()) {
        String name = entry.replace('/', '.').replaceAll("\\.class$", "");
        if (name.startsWith(SNOWPARK) && entry.endsWith(".class") && !name.contains("$")) {
          classes.add(Class.forName(name, false, loader));
        }
      }
    }
    classes.removeIf(type -> !Modifier.isPublic(type.getModifiers()));
    return classes;
  }

  private static Set<String> signatures(Class<?> type) {
    Set<String> signatures = new TreeSet<>();
    for (Method method : type.getMethods()) {
      String owner = method.getDeclaringClass().getName();
      if (!type.getName().startsWith(SNOWPARK)
          || (owner.startsWith(SNOWPARK) && !method.isSynthetic())) {
        String kind = Modifier.isStatic(method.getModifiers()) ? "static " : "";
        signatures.add(kind + method.getName() + parameters(method));
      }
    }
    Arrays.stream(type.getConstructors())
        .forEach(maker -> signatures.add("new" + parameters(maker)));
    Arrays.stream(type.getFields()).forEach(field -> signatures.add(field.getName()));
    return signatures;
  }

  private static String parameters(Executable executable) {
    return Arrays.stream(executable.getParameterTypes())
        .map(type -> type.getTypeName().replace(SNOWPARK, OURS))
        .toList()
        .toString();
  }
}
