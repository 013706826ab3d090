package dev.snowtag.agent.weave;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Wraps a method's body in place, so that stack traces stay as they were:
 *
 * <pre>{@code
 * Consumer exit;
 * try {
 *   exit = Bridge.hooks.apply(call or scopeName);
 * } catch (Throwable unreachable) {
 *   exit = Stream.builder(); // a consumer from the JDK that does no harm
 * }
 * try {
 *   if (exit instanceof Callable) exit.call(); // only where a limit may refuse the request
 *   ... exit.accept(result); return result;
 * } catch (Throwable thrown) {
 *   exit.accept(thrown); throw thrown;
 * }
 * }</pre>
 */
final class HookedMethod extends MethodVisitor implements Opcodes {
  static final String BRIDGE = "dev/snowtag/agent/Bridge";

  private static final String OBJECT = "java/lang/Object";
  private static final String THROWABLE = "java/lang/Throwable";
  private static final String CONSUMER = "java/util/function/Consumer";
  private static final String CALLABLE = "java/util/concurrent/Callable";
  private static final String FUNCTION = "java/util/function/Function";
  private static final String OBJECT_TO_OBJECT = "(Ljava/lang/Object;)Ljava/lang/Object;";
  private static final int EXTRA_STACK = 6;

  /** In the order of {@link Type}'s sorts. */
  private static final String[] BOXES = {
    "Boolean", "Character", "Byte", "Short", "Integer", "Float", "Long", "Double"
  };

  private final String owner;
  private final Survey.Method method;
  private final boolean seesBridge;
  private final Label entry = new Label();
  private final Label entryFailed = new Label();
  private final Label body = new Label();

  HookedMethod(MethodVisitor out, String owner, Survey.Method method, boolean seesBridge) {
    super(ASM9, out);
    this.owner = owner;
    this.method = method;
    this.seesBridge = seesBridge;
  }

  @Override
  public void visitCode() {
    Object[] parameters = parameterTypes();
    boolean mayRefuse = method.feed == Feed.REQUEST || method.feed == Feed.JDBC_CALL;
    boolean takesSql = mayRefuse && method.descriptor.startsWith("(Ljava/lang/String;");
    mv.visitCode();
    mv.visitLabel(entry);
    if (seesBridge) {
      mv.visitFieldInsn(GETSTATIC, BRIDGE, "hooks", "L" + FUNCTION + ";");
    } else if (method.feed == Feed.HOST && method.javaVersion() >= V11) {
      mv.visitLdcInsn(HooksConstant.INSTANCE);
      mv.visitTypeInsn(CHECKCAST, FUNCTION);
    } else {
      pushHooksByReflection();
    }
    if (method.feed == null) {
      mv.visitLdcInsn(method.scopeName());
    } else {
      pushCall();
    }
    if (takesSql) {
      mv.visitInsn(DUP_X1);
    }
    mv.visitMethodInsn(INVOKEINTERFACE, FUNCTION, "apply", OBJECT_TO_OBJECT, true);
    mv.visitTypeInsn(CHECKCAST, CONSUMER);
    mv.visitVarInsn(ASTORE, method.freeLocal);
    if (takesSql) {
      takeSqlFromCall();
    }
    mv.visitJumpInsn(GOTO, body);

    mv.visitLabel(entryFailed);
    mv.visitFrame(F_NEW, parameters.length, parameters, 1, new Object[] {THROWABLE});
    mv.visitInsn(POP);
    mv.visitMethodInsn(
        INVOKESTATIC,
        "java/util/stream/Stream",
        "builder",
        "()Ljava/util/stream/Stream$Builder;",
        true);
    mv.visitVarInsn(ASTORE, method.freeLocal);

    mv.visitLabel(body);
    visitFrame(F_NEW, parameters.length, parameters, 0, new Object[0]);
    if (mayRefuse) {
      throwIfRefused(parameters);
    }
    // The body may start with a frame of its own, and two cannot share an instruction.
    mv.visitInsn(NOP);
  }

  @Override
  public void visitFrame(int type, int localCount, Object[] locals, int stackSize, Object[] stack) {
    List<Object> withExit = new ArrayList<>(Arrays.asList(locals).subList(0, localCount));
    int slots = 0;
    for (Object local : withExit) {
      slots += LONG.equals(local) || DOUBLE.equals(local) ? 2 : 1;
    }
    for (; slots < method.freeLocal; slots++) {
      withExit.add(TOP);
    }
    withExit.add(CONSUMER);
    mv.visitFrame(F_NEW, withExit.size(), withExit.toArray(), stackSize, stack);
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode >= IRETURN && opcode <= RETURN) {
      mv.visitInsn(opcode == ARETURN ? DUP : ACONST_NULL);
      passOutcome();
    }
    mv.visitInsn(opcode);
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    Label bodyFailed = new Label();
    mv.visitLabel(bodyFailed);
    visitFrame(F_NEW, 0, new Object[0], 1, new Object[] {THROWABLE});
    mv.visitInsn(DUP);
    passOutcome();
    mv.visitInsn(ATHROW);
    // Last in the table, so that the body's own handlers are tried first.
    mv.visitTryCatchBlock(entry, entryFailed, entryFailed, null);
    mv.visitTryCatchBlock(body, bodyFailed, bodyFailed, null);
    mv.visitMaxs(maxStack + EXTRA_STACK, method.freeLocal + 1);
  }

  private void throwIfRefused(Object[] parameters) {
    Label admitted = new Label();
    mv.visitVarInsn(ALOAD, method.freeLocal);
    mv.visitTypeInsn(INSTANCEOF, CALLABLE);
    mv.visitJumpInsn(IFEQ, admitted);
    mv.visitVarInsn(ALOAD, method.freeLocal);
    mv.visitTypeInsn(CHECKCAST, CALLABLE);
    mv.visitMethodInsn(INVOKEINTERFACE, CALLABLE, "call", "()Ljava/lang/Object;", true);
    mv.visitInsn(POP);
    mv.visitLabel(admitted);
    visitFrame(F_NEW, parameters.length, parameters, 0, new Object[0]);
  }

  private void passOutcome() {
    mv.visitVarInsn(ALOAD, method.freeLocal);
    mv.visitInsn(SWAP);
    mv.visitMethodInsn(INVOKEINTERFACE, CONSUMER, "accept", "(Ljava/lang/Object;)V", true);
  }

  /** Another loader may not see the agent, or may have a copy of its own. */
  private void pushHooksByReflection() {
    mv.visitLdcInsn(BRIDGE.replace('/', '.'));
    mv.visitInsn(ICONST_0);
    callStatic("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;");
    callStatic(
        "java/lang/Class",
        "forName",
        "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;");
    mv.visitLdcInsn("hooks");
    mv.visitMethodInsn(
        INVOKEVIRTUAL,
        "java/lang/Class",
        "getField",
        "(Ljava/lang/String;)Ljava/lang/reflect/Field;",
        false);
    mv.visitInsn(ACONST_NULL);
    mv.visitMethodInsn(INVOKEVIRTUAL, "java/lang/reflect/Field", "get", OBJECT_TO_OBJECT, false);
    mv.visitTypeInsn(CHECKCAST, FUNCTION);
  }

  /** Makes the array of a {@link Call}. */
  private void pushCall() {
    Type[] arguments = Type.getArgumentTypes(method.descriptor);
    mv.visitIntInsn(SIPUSH, Call.ARGUMENTS + arguments.length);
    mv.visitTypeInsn(ANEWARRAY, OBJECT);
    pushPlace(Call.FEED);
    mv.visitIntInsn(SIPUSH, method.hookNumber);
    store(Type.INT_TYPE);
    pushPlace(Call.METHOD);
    mv.visitLdcInsn(method.name);
    mv.visitInsn(AASTORE);
    int local = 0;
    if ((method.access & ACC_STATIC) == 0) {
      pushPlace(Call.TARGET);
      mv.visitVarInsn(ALOAD, local++);
      mv.visitInsn(AASTORE);
    }
    for (int i = 0; i < arguments.length; local += arguments[i++].getSize()) {
      pushPlace(Call.ARGUMENTS + i);
      mv.visitVarInsn(arguments[i].getOpcode(ILOAD), local);
      store(arguments[i]);
    }
  }

  private void pushPlace(int index) {
    mv.visitInsn(DUP);
    mv.visitIntInsn(SIPUSH, index);
  }

  private void store(Type type) {
    if (type.getSort() < Type.ARRAY) {
      String box = "java/lang/" + BOXES[type.getSort() - Type.BOOLEAN];
      callStatic(box, "valueOf", "(" + type.getDescriptor() + ")L" + box + ";");
    }
    mv.visitInsn(AASTORE);
  }

  private void takeSqlFromCall() {
    mv.visitIntInsn(SIPUSH, Call.ARGUMENTS);
    mv.visitInsn(AALOAD);
    mv.visitTypeInsn(CHECKCAST, "java/lang/String");
    mv.visitVarInsn(ASTORE, 1);
  }

  private void callStatic(String type, String name, String descriptor) {
    mv.visitMethodInsn(INVOKESTATIC, type, name, descriptor, false);
  }

  /** The locals at the method's start, as a stack map frame spells them. */
  private Object[] parameterTypes() {
    List<Object> types = new ArrayList<>();
    if ((method.access & ACC_STATIC) == 0) {
      types.add(owner);
    }
    for (Type parameter : Type.getArgumentTypes(method.descriptor)) {
      types.add(frameType(parameter));
    }
    return types.toArray();
  }

  private static Object frameType(Type type) {
    switch (type.getSort()) {
      case Type.OBJECT:
      case Type.ARRAY:
        return type.getInternalName();
      case Type.LONG:
        return LONG;
      case Type.DOUBLE:
        return DOUBLE;
      case Type.FLOAT:
        return FLOAT;
      default:
        return INTEGER;
    }
  }
}
