package dev.snowtag.agent.weave;

import dev.snowtag.tagging.config.Diagnostics;
import java.util.List;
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
  private final boolean seesBridge;

  private Weaver(ClassWriter writer, Survey survey, String owner, @Nullable ClassLoader loader) {
    super(Opcodes.ASM9, writer);
    this.survey = survey;
    this.owner = owner;
    this.seesBridge = seesBridge(loader);
  }

  /** The new class file; null where no method is to be hooked. */
  static byte @Nullable [] weave(
      byte[] classFile, @Nullable ClassLoader loader, List<Hook> hooks, Diagnostics log) {
    ClassReader reader = new ClassReader(classFile);
    Survey survey = new Survey(hooks);
    reader.accept(survey, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    if (survey.hooked.isEmpty()) {
      return null;
    }
    // Woven code needs Java 8's format, which needs stack map frames. Java 6 made them optional.
    boolean hasFrames =
        survey.javaVersion >= Opcodes.V1_7
            || (survey.javaVersion == Opcodes.V1_6
                && Transformer.mentions(classFile, "StackMapTable"));
    if (!hasFrames) {
      log.warn(
          reader.getClassName().replace('/', '.')
              + " is compiled for Java 6 or older, so it is not woven. Compile it for Java 8.");
      return null;
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    Weaver weaver = new Weaver(writer, survey, reader.getClassName(), loader);
    reader.accept(weaver, ClassReader.EXPAND_FRAMES);
    return writer.toByteArray();
  }

  /** Whether the loader takes the agent's own bridge, so that its classes can link to it. */
  private static boolean seesBridge(@Nullable ClassLoader loader) {
    ClassLoader ours = Weaver.class.getClassLoader();
    try {
      return Class.forName(HookedMethod.BRIDGE.replace('/', '.'), false, loader).getClassLoader()
          == ours;
    } catch (ClassNotFoundException | LinkageError | SecurityException isolated) {
      return false;
    }
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    int atLeast8 = survey.javaVersion < Opcodes.V1_8 ? Opcodes.V1_8 : version;
    super.visit(atLeast8, access, name, signature, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor copy = super.visitMethod(access, name, descriptor, signature, exceptions);
    Survey.Method method = survey.hooked.get(name + descriptor);
    return method == null ? copy : new HookedMethod(copy, owner, method, seesBridge);
  }
}
