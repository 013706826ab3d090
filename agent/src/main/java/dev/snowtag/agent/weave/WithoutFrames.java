package dev.snowtag.agent.weave;

import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Fits woven code to a class file of Java 6 or older that has no stack map frames, as JUnit 4's
 * are. Such a class keeps its version, and so cannot call the JDK's harmless consumer, which comes
 * from a static method of an interface. Null takes its place.
 */
final class WithoutFrames extends MethodVisitor implements Opcodes {
  WithoutFrames(MethodVisitor out) {
    super(ASM9, out);
  }

  @Override
  public void visitFrame(
      int type, int localCount, Object[] locals, int stackSize, Object[] stack) {}

  @Override
  public void visitMethodInsn(int opcode, String owner, String name, String type, boolean api) {
    if (opcode == INVOKESTATIC && api) {
      mv.visitInsn(ACONST_NULL);
    } else if (owner.equals("java/util/function/Consumer")) {
      Label present = new Label();
      Label end = new Label();
      mv.visitInsn(DUP2);
      mv.visitInsn(POP);
      mv.visitJumpInsn(IFNONNULL, present);
      mv.visitInsn(POP2);
      mv.visitJumpInsn(GOTO, end);
      mv.visitLabel(present);
      mv.visitMethodInsn(opcode, owner, name, type, api);
      mv.visitLabel(end);
    } else {
      mv.visitMethodInsn(opcode, owner, name, type, api);
    }
  }
}
