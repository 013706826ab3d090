package dev.snowtag.agent.weave;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.AnnotationVisitor;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** A first pass over a class: which methods get which hook, and each one's first free local. */
final class Survey extends ClassVisitor {
  private static final String ANNOTATION = "L" + Transformer.ANNOTATION + ";";
  private static final int NEVER_HOOKED =
      Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_BRIDGE | Opcodes.ACC_SYNTHETIC;

  /** Collections call these far too often for a scope each. */
  private static final List<String> OBJECT_METHODS =
      Arrays.asList("equals", "hashCode", "toString");

  /** By name and descriptor. */
  final Map<String, Method> hooked = new HashMap<>();

  private final List<Hook> hooks;
  private final ScopeName classScope = new ScopeName();
  int javaVersion;

  /** A class with no hooks by name is searched for {@code @QueryTag}. */
  Survey(List<Hook> hooks) {
    super(Opcodes.ASM9);
    this.hooks = hooks;
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    javaVersion = version & 0xFFFF;
  }

  @Override
  public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    return classScope.read(descriptor);
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    Hook found = null;
    for (Hook hook : hooks) {
      found = hook.isOn(name, descriptor) ? hook : found;
    }
    if ((access & NEVER_HOOKED) != 0
        || name.startsWith("<")
        || (found == null && !hooks.isEmpty())) {
      return null;
    }
    return new Method(access, name, descriptor, found);
  }

  final class Method extends MethodVisitor {
    final int access;
    final String name;
    final String descriptor;

    /** Null for a method that opens a scope. */
    final @Nullable Feed feed;

    final int hookNumber;
    int freeLocal;

    private final ScopeName scope = new ScopeName();

    private Method(int access, String name, String descriptor, @Nullable Hook hook) {
      super(Opcodes.ASM9);
      this.access = access;
      this.name = name;
      this.descriptor = descriptor;
      feed = hook == null ? null : hook.feed;
      hookNumber = hook == null ? -1 : hook.number;
    }

    int javaVersion() {
      return javaVersion;
    }

    String scopeName() {
      String value = scope.isPresent ? scope.value : classScope.value;
      return value.trim().isEmpty() ? name : value;
    }

    @Override
    public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
      return scope.read(annotation);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      boolean coveredByClass =
          classScope.isPresent
              && (access & Opcodes.ACC_PRIVATE) == 0
              && !OBJECT_METHODS.contains(name);
      if (feed != null || scope.isPresent || coveredByClass) {
        freeLocal = maxLocals;
        hooked.put(name + descriptor, this);
      }
    }
  }

  /** The {@code @QueryTag} of a class or method. */
  private static final class ScopeName extends AnnotationVisitor {
    boolean isPresent;
    String value = "";

    ScopeName() {
      super(Opcodes.ASM9);
    }

    @Nullable AnnotationVisitor read(String descriptor) {
      isPresent |= descriptor.equals(ANNOTATION);
      return descriptor.equals(ANNOTATION) ? this : null;
    }

    @Override
    public void visit(String element, Object given) {
      value = given.toString();
    }
  }
}
