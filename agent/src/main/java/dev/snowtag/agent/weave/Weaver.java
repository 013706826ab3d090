package dev.snowtag.agent.weave;

import dev.snowtag.tags.internal.config.Diagnostics;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a class's hooked methods and copies the rest. It adds no member, so it also works on a
 * loaded class. It uses Byte Buddy's class visitors alone: {@code Advice} and the type pool would
 * take most of the start-up time and memory that the agent may use.
 */
final class Weaver extends ClassVisitor {
  private final Survey survey;
  private final String owner;
  private final boolean sharesLoader;

  private Weaver(ClassWriter writer, Survey survey, String owner, @Nullable ClassLoader loader) {
    super(Opcodes.ASM9, writer);
    this.survey = survey;
    this.owner = owner;
    this.sharesLoader = loader == Weaver.class.getClassLoader();
  }

  /** The new class file; null where no method is to be hooked. */
  static byte @Nullable [] weave(
      byte[] classFile, @Nullable ClassLoader loader, Target target, Diagnostics log) {
    ClassReader reader = new ClassReader(classFile);
    Survey survey = new Survey(target);
    reader.accept(survey, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    if (survey.hooked.isEmpty()) {
      return null;
    } else if (survey.javaVersion < Opcodes.V1_8) {
      log.warn(
          reader.getClassName().replace('/', '.')
              + " is compiled for Java 7 or older, so it is not woven. Compile it for Java 8.");
      return null;
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    Weaver weaver = new Weaver(writer, survey, reader.getClassName(), loader);
    reader.accept(weaver, ClassReader.EXPAND_FRAMES);
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor copy = super.visitMethod(access, name, descriptor, signature, exceptions);
    Survey.Method method = survey.hooked.get(name + descriptor);
    return method == null ? copy : new HookedMethod(copy, owner, method, sharesLoader);
  }
}
