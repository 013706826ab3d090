package dev.snowtag.agent.weave;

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
  private final boolean hasFrames;

  private Weaver(
      ClassWriter writer,
      Survey survey,
      String owner,
      @Nullable ClassLoader loader,
      boolean hasFrames) {
    super(Opcodes.ASM9, writer);
    this.survey = survey;
    this.owner = owner;
    this.hasFrames = hasFrames;
    this.seesBridge = seesBridge(loader);
  }

  /** The new class file; null where no method is to be hooked. */
  static byte @Nullable [] weave(byte[] classFile, @Nullable ClassLoader loader, List<Hook> hooks) {
    ClassReader reader = new ClassReader(classFile);
    Survey survey = new Survey(hooks);
    reader.accept(survey, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    if (survey.hooked.isEmpty()) {
      return null;
    }
    // Java 6 made stack map frames optional, and Java 7 required them.
    boolean hasFrames =
        survey.javaVersion >= Opcodes.V1_7
            || (survey.javaVersion == Opcodes.V1_6
                && Transformer.mentions(classFile, "StackMapTable"));
    ClassWriter writer = new ClassWriter(reader, 0);
    Weaver weaver = new Weaver(writer, survey, reader.getClassName(), loader, hasFrames);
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
    int atLeast8 = hasFrames && survey.javaVersion < Opcodes.V1_8 ? Opcodes.V1_8 : version;
    super.visit(atLeast8, access, name, signature, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor copy = super.visitMethod(access, name, descriptor, signature, exceptions);
    Survey.Method method = survey.hooked.get(name + descriptor);
    if (method == null) {
      return copy;
    }
    return new HookedMethod(hasFrames ? copy : new WithoutFrames(copy), owner, method, seesBridge);
  }
}
