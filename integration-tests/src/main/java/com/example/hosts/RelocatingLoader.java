package com.example.hosts;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.Remapper;
import org.jspecify.annotations.Nullable;

/**
 * Serves the driver under another package, renaming classes, strings and resources as a shading
 * plugin does. It works class by class, because shading the whole 80 MB jar is slow.
 */
final class RelocatingLoader extends URLClassLoader {
  static final String ROOT = "com.example.shaded";

  private static final String ORIGINAL_ROOT = "net.snowflake";

  private static final Remapper RELOCATION =
      new Remapper(Opcodes.ASM9) {
        @Override
        public String map(String internalName) {
          return move(internalName, ORIGINAL_ROOT, ROOT);
        }

        @Override
        public Object mapValue(Object value) {
          return value instanceof String ? map((String) value) : super.mapValue(value);
        }
      };

  private final Set<String> packages = ConcurrentHashMap.newKeySet();

  RelocatingLoader(URL[] urls, ClassLoader parent) {
    super(urls, parent);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (name.startsWith(ORIGINAL_ROOT)) {
      throw new ClassNotFoundException(name);
    } else if (!name.startsWith(ROOT)) {
      return super.findClass(name);
    }
    try (InputStream original = getResourceAsStream(name.replace('.', '/') + ".class")) {
      ClassWriter writer = new ClassWriter(0);
      new ClassReader(original).accept(new ClassRemapper(writer, RELOCATION), 0);
      byte[] relocated = writer.toByteArray();
      // On Java 8 nothing else defines it, and the driver reads its own package.
      String packageName = name.substring(0, name.lastIndexOf('.'));
      if (packages.add(packageName)) {
        definePackage(packageName, null, null, null, null, null, null, null);
      }
      return defineClass(name, relocated, 0, relocated.length);
    } catch (IOException absent) {
      throw new ClassNotFoundException(name, absent);
    }
  }

  @Override
  public @Nullable URL findResource(String name) {
    return super.findResource(move(name, ROOT, ORIGINAL_ROOT));
  }

  private static String move(String text, String from, String to) {
    return text.replace(from, to).replace(from.replace('.', '/'), to.replace('.', '/'));
  }
}
