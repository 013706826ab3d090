package com.example.api;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What a program can rely on in some modules, as lines of text. Each line is one promise. */
final class PublicApi {
  private PublicApi() {}

  /** Prints the lines of these folders of classes, which must also be on the class path. */
  public static void main(String[] folders) throws IOException, ClassNotFoundException {
    of(Arrays.stream(folders).map(Path::of).toList()).forEach(System.out::println);
  }

  static Set<String> of(List<Path> folders) throws IOException, ClassNotFoundException {
    Set<String> lines = new TreeSet<>();
    for (Path folder : folders) {
      for (Class<?> type : classesIn(folder)) {
        if (isApi(type)) {
          String name = shorten(type.getName());
          promisesOf(type).forEach(promise -> lines.add(name + " " + shorten(promise)));
        }
      }
    }
    return lines;
  }

  static List<Class<?>> classesIn(Path folder) throws IOException, ClassNotFoundException {
    List<Class<?>> classes = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList()) {
        String name = folder.relativize(file).toString().replace(File.separatorChar, '.');
        if (name.matches("dev[\\w.$]+\\.class") && !name.contains(".internal.")) {
          classes.add(
              Class.forName(
                  name.replaceFirst("\\.class$", ""), false, PublicApi.class.getClassLoader()));
        }
      }
    }
    return classes;
  }

  /** Classes that {@code Functions} once extended were documented as no API. */
  private static boolean isApi(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && !(type.getSimpleName().endsWith("Functions") && Modifier.isAbstract(type.getModifiers()))
        && (type.getEnclosingClass() == null || isApi(type.getEnclosingClass()));
  }

  private static List<String> promisesOf(Class<?> type) {
    List<String> promises = new ArrayList<>();
    if (type.isInterface()) {
      // One more abstract method would break those who implement it.
      promises.add(
          Arrays.stream(type.getMethods())
              .filter(
                  method ->
                      Modifier.isAbstract(method.getModifiers())
                          && method.getDefaultValue() == null)
              .map(Method::getName)
              .sorted()
              .collect(joining(", ", "needs [", "]")));
    } else {
      boolean open = !Modifier.isFinal(type.getModifiers()) && type.getConstructors().length > 0;
      promises.add(open ? "can be extended" : "exists");
    }
    for (Class<?> parent = type;
        parent != null && parent != Object.class;
        parent = parent.getSuperclass()) {
      Stream.concat(Stream.<Class<?>>of(parent), Arrays.stream(parent.getInterfaces()))
          .filter(each -> each != type && isApi(each))
          .forEach(each -> promises.add("is a " + each.getName()));
    }
    Arrays.stream(type.getConstructors()).forEach(maker -> promises.add("new" + signature(maker)));
    Arrays.stream(type.getFields())
        .forEach(
            field -> promises.add(field.getName() + ": " + field.getGenericType().getTypeName()));
    for (Method method : type.getMethods()) {
      if (method.getDeclaringClass().getName().startsWith("dev.snowtag")
          && !isOverridden(type, method)) {
        promises.add(
            method.getName()
                + signature(method)
                + ": "
                + (Modifier.isStatic(method.getModifiers()) ? "static " : "")
                + method.getReturnType().getTypeName());
        if (method.isVarArgs()) {
          promises.add(method.getName() + signature(method) + " takes varargs");
        }
      }
    }
    return promises;
  }

  /** Leaves out the form with a wider result that the compiler adds beside an override. */
  private static boolean isOverridden(Class<?> type, Method method) {
    try {
      return !type.getMethod(method.getName(), method.getParameterTypes()).equals(method);
    } catch (NoSuchMethodException impossible) {
      throw new AssertionError(impossible);
    }
  }

  private static String signature(Executable member) {
    String thrown =
        member.getExceptionTypes().length == 0
            ? ""
            : " throws " + names(member.getExceptionTypes());
    return "(" + names(member.getParameterTypes()) + ")" + thrown;
  }

  private static String names(Type[] types) {
    return Arrays.stream(types).map(Type::getTypeName).collect(joining(", "));
  }

  private static String shorten(String text) {
    return text.replace("dev.snowtag.", "").replace("java.lang.", "");
  }
}
