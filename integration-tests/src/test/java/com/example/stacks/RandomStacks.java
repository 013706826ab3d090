package com.example.stacks;

import dev.snowtag.tagging.caller.Caller;
import dev.snowtag.tagging.caller.CallerFinder;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Asks a finder that remembers stacks and one that walks them, at the end of random stacks. Their
 * frames belong to copies of {@link Hops} whose code is the same and whose lines are not, and which
 * are redefined and discarded along the way.
 */
public final class RandomStacks {
  private static final int STACKS = Integer.getInteger("stacks", 3000);

  private static Instrumentation instrumentation;

  private final Random random = new Random(1);
  private final CallerFinder remembering = new CallerFinder(List.of(), List.of());
  private final CallerFinder walking = new CallerFinder(List.of(), List.of());
  private final Hop[] copies = new Hop[3];
  private final List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
  private final Set<Caller> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private int remembered;
  private int differences;

  /** One frame or more of a stack. */
  public interface Hop {
    void go(RandomStacks stacks, int[] route, int at) throws Exception;
  }

  /** Each number of a route picks a way on, and a copy. */
  public static final class Hops implements Hop {
    @Override
    public void go(RandomStacks stacks, int[] route, int at) throws Exception {
      if (route[at] % 4 == 0) {
        left(stacks, route, at);
      } else if (route[at] % 4 == 1) {
        right(stacks, route, at);
      } else if (route[at] % 4 == 2) {
        left(stacks, route, at);
      } else {
        Hop lambda = (same, way, place) -> same.next(way, place + 1);
        Hop.class.getMethods()[0].invoke(lambda, stacks, route, at);
      }
    }

    private void left(RandomStacks stacks, int[] route, int at) throws Exception {
      stacks.next(route, at + 1);
    }

    private void right(RandomStacks stacks, int[] route, int at) throws Exception {
      stacks.next(route, at + 1);
    }
  }

  private RandomStacks() {}

  public static void premain(String flag, Instrumentation given) {
    instrumentation = given;
  }

  public static void main(String[] args) throws Exception {
    RandomStacks stacks = new RandomStacks();
    stacks.run();
    for (int i = 0; i < 3; i++) {
      System.gc();
    }
    long alive = stacks.loaders.stream().filter(loader -> loader.get() != null).count();
    System.out.printf(
        "{\"differences\":%d,\"remembered\":%d,\"loaders\":%d,\"alive\":%d}%n",
        stacks.differences, stacks.remembered, stacks.loaders.size(), alive);
    // The finders must outlive the collection.
    stacks.next(new int[0], 0);
  }

  public void next(int[] route, int at) throws Exception {
    if (at < route.length) {
      copies[route[at] / 4].go(this, route, at);
      return;
    }
    Caller[] both = {remembering.find(), walking.find()};
    remembered += seen.add(both[0]) ? 0 : 1;
    differences += describe(both[0]).equals(describe(both[1])) ? 0 : 1;
  }

  private void run() throws Exception {
    remembering.rememberStacks(
        () -> {
          Field field = Throwable.class.getDeclaredField("backtrace");
          field.setAccessible(true);
          return field;
        });
    List<int[]> routes = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      // Most are so short that they differ in one frame. A few are too deep for a Throwable.
      routes.add(random.ints(i < 30 ? 1 + i % 2 : i < 39 ? 3 * i : 400, 0, 12).toArray());
    }
    for (int i = 0; i < STACKS; i++) {
      int copy = i < copies.length ? i : random.nextInt(copies.length);
      if (i < copies.length || random.nextInt(150) == 0) {
        copies[copy] = load();
      } else if (random.nextInt(150) == 0) {
        instrumentation.redefineClasses(new ClassDefinition(copies[copy].getClass(), renumbered()));
      }
      if (i >= copies.length) {
        next(routes.get(random.nextInt(routes.size())), 0);
      }
    }
    Arrays.fill(copies, null);
  }

  private static String describe(Caller caller) {
    return caller + " " + caller.via() + " " + caller.path();
  }

  private Hop load() throws Exception {
    byte[] classFile = renumbered();
    var loader =
        new ClassLoader(RandomStacks.class.getClassLoader()) {
          final Class<?> copy = defineClass(null, classFile, 0, classFile.length);
        };
    loaders.add(new WeakReference<>(loader));
    return (Hop) loader.copy.getConstructor().newInstance();
  }

  private byte[] renumbered() throws Exception {
    int shift = random.nextInt(30_000);
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(RandomStacks.class.getName() + "$Hops")
        .accept(
            new ClassVisitor(Opcodes.ASM9, writer) {
              @Override
              public MethodVisitor visitMethod(
                  int access, String name, String type, String signature, String[] thrown) {
                return new MethodVisitor(
                    api, super.visitMethod(access, name, type, signature, thrown)) {
                  @Override
                  public void visitLineNumber(int line, Label start) {
                    super.visitLineNumber(line + shift, start);
                  }
                };
              }
            },
            0);
    return writer.toByteArray();
  }
}
