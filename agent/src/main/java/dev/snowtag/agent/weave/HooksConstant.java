package dev.snowtag.agent.weave;

import net.bytebuddy.jar.asm.ConstantDynamic;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * The bridge's hooks as a constant that a class of Java 11 or later looks up once. Reflection takes
 * ten times as long as the rest of a host's hook, and the JDK's server cannot link to the bridge.
 */
final class HooksConstant {
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final String STRING = "Ljava/lang/String;";

  private static final Handle INVOKE =
      new Handle(
          Opcodes.H_INVOKESTATIC,
          "java/lang/invoke/ConstantBootstraps",
          "invoke",
          "(Ljava/lang/invoke/MethodHandles$Lookup;"
              + STRING
              + "Ljava/lang/Class;Ljava/lang/invoke/MethodHandle;["
              + OBJECT
              + ")"
              + OBJECT,
          false);

  static final ConstantDynamic INSTANCE = hooks();

  private HooksConstant() {}

  private static ConstantDynamic hooks() {
    Object loader =
        resultOf(
            new Handle(
                Opcodes.H_INVOKESTATIC,
                "java/lang/ClassLoader",
                "getSystemClassLoader",
                "()Ljava/lang/ClassLoader;",
                false));
    Object bridge =
        resultOf(
            method("java/lang/ClassLoader", "loadClass", STRING, "Ljava/lang/Class;"),
            loader,
            HookedMethod.BRIDGE.replace('/', '.'));
    Object field =
        resultOf(
            method("java/lang/Class", "getField", STRING, "Ljava/lang/reflect/Field;"),
            bridge,
            "hooks");
    // A static field takes any object.
    return resultOf(method("java/lang/reflect/Field", "get", OBJECT, OBJECT), field, field);
  }

  private static Handle method(String owner, String name, String parameter, String result) {
    return new Handle(Opcodes.H_INVOKEVIRTUAL, owner, name, "(" + parameter + ")" + result, false);
  }

  private static ConstantDynamic resultOf(Object... methodAndArguments) {
    return new ConstantDynamic("_", OBJECT, INVOKE, methodAndArguments);
  }
}
