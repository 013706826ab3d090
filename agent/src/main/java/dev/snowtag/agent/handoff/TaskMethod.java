package dev.snowtag.agent.handoff;

import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Adds the reports of {@link TaskEvents} to a method of an executor or task, if it has any. They
 * need no handler: where a task's exception gets past its end, the thread ends too.
 */
final class TaskMethod extends MethodVisitor implements Opcodes {
  static final String EVENTS = "dev/snowtag/agent/handoff/TaskEvents";

  private static final int THIS = 0;
  private static final int FIRST = 1;
  private static final int EXTRA_STACK = 4;

  /** The class's name without its package, a dot, and the method's. */
  private final String method;

  private final String descriptor;
  private final boolean runsTask;

  TaskMethod(MethodVisitor out, String className, String name, String descriptor) {
    super(ASM9, out);
    this.method = className + "." + name;
    this.descriptor = descriptor;
    runsTask = name.equals("run") || method.equals("ForkJoinTask.doExec");
  }

  @Override
  public void visitCode() {
    mv.visitCode();
    if (runsTask) {
      report(THIS, THIS, TaskEvents.STARTED);
    }
    switch (method) {
      case "ThreadPoolExecutor.execute":
        report(FIRST, THIS, TaskEvents.QUEUED);
        break;
      case "ThreadPoolExecutor.reject":
        report(FIRST, THIS, TaskEvents.WITHDRAWN);
        break;
      case "ForkJoinTask.fork":
        report(THIS, THIS, TaskEvents.OFFERED);
        break;
      case "ForkJoinPool.execute":
      case "ForkJoinPool.submit":
      case "ForkJoinPool.invoke":
        if (descriptor.startsWith("(Ljava/util/concurrent/ForkJoinTask;")) {
          report(FIRST, FIRST, TaskEvents.OFFERED);
        }
        break;
      default:
        break;
    }
  }

  @Override
  public void visitMethodInsn(int opcode, String owner, String name, String type, boolean api) {
    if (!method.equals("ThreadPoolExecutor.runWorker") || !owner.equals("java/lang/Runnable")) {
      mv.visitMethodInsn(opcode, owner, name, type, api);
      return;
    }
    mv.visitInsn(DUP);
    mv.visitInsn(DUP);
    reportOnTop(THIS, TaskEvents.TAKEN);
    mv.visitMethodInsn(opcode, owner, name, type, api);
    reportOnTop(THIS, TaskEvents.ENDED);
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode >= IRETURN && opcode <= RETURN) {
      if (runsTask) {
        report(THIS, THIS, TaskEvents.ENDED);
      } else if (method.equals("ThreadPoolExecutor.execute")) {
        report(FIRST, THIS, TaskEvents.ACCEPTED);
      } else if (makesTask()) {
        // Where a task is made, and not where it is queued: a stage is queued by the one before.
        report(THIS, codeParameter(), TaskEvents.OFFERED);
      }
    }
    mv.visitInsn(opcode);
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    mv.visitMaxs(maxStack + EXTRA_STACK, maxLocals);
  }

  private boolean makesTask() {
    return method.endsWith(".<init>") && (method.contains("$") || method.startsWith("FutureTask"));
  }

  /** The local variable that has the job's own code; the task itself if none has. */
  private int codeParameter() {
    int local = FIRST;
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      String type = parameter.getClassName();
      if (type.endsWith(".Runnable") || type.endsWith(".Callable") || type.endsWith(".Supplier")) {
        return local;
      }
      local += parameter.getSize();
    }
    return THIS;
  }

  private void report(int task, int other, int event) {
    mv.visitVarInsn(ALOAD, task);
    reportOnTop(other, event);
  }

  private void reportOnTop(int other, int event) {
    mv.visitVarInsn(ALOAD, other);
    mv.visitIntInsn(BIPUSH, event);
    mv.visitMethodInsn(
        INVOKESTATIC, EVENTS, "report", "(Ljava/lang/Object;Ljava/lang/Object;I)V", false);
  }
}
