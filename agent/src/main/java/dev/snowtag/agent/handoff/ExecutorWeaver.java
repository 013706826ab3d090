package dev.snowtag.agent.handoff;

import dev.snowtag.agent.jdk.JdkInternals;
import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.config.Options;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Weaves the JDK's executors and tasks, for {@code handoff=true}. */
public final class ExecutorWeaver implements ClassFileTransformer {
  private static final String PACKAGE = "java/util/concurrent/";
  private static final List<String> CLASSES =
      Arrays.asList(
          "ThreadPoolExecutor",
          "ThreadPerTaskExecutor$TaskRunner",
          "FutureTask",
          "ForkJoinPool",
          "ForkJoinTask",
          "CompletableFuture$AsyncRun",
          "CompletableFuture$AsyncSupply",
          "CompletableFuture$Completion");

  private final Diagnostics log;

  private ExecutorWeaver(Diagnostics log) {
    this.log = log;
  }

  /** Returns what must run with each request; null if the executors stay as they are. */
  public static @Nullable Runnable install(
      Instrumentation instrumentation, Options options, Diagnostics log) {
    try {
      // By name: to mention the class here could load it into the agent's loader first.
      JdkInternals.defineInBootLoader(TaskMethod.EVENTS.replace('/', '.'), instrumentation);
      Runnable tasks = Tasks.listen(options, new JdkInternals.Backtrace(instrumentation), log);
      // So that all is loaded before the JVM waits for a class that this needs.
      isWoven("");
      Class.forName("java.util.concurrent.FutureTask");
      instrumentation.addTransformer(new ExecutorWeaver(log), true);
      List<Class<?>> loaded = new ArrayList<>();
      for (Class<?> type : instrumentation.getAllLoadedClasses()) {
        if (type.getClassLoader() == null && isWoven(type.getName().replace('.', '/'))) {
          loaded.add(type);
        }
      }
      instrumentation.retransformClasses(loaded.toArray(new Class<?>[0]));
      return tasks;
    } catch (Exception | LinkageError fault) {
      log.fault("weaving the JDK's executors", "tasks do not say who handed them over", fault);
      return null;
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (loader != null || name == null || !isWoven(name)) {
      return null;
    }
    try {
      return weave(name.substring(PACKAGE.length()), classFile);
    } catch (Throwable fault) {
      log.fault("weaving an executor", "some tasks do not say who handed them over", fault);
      return null;
    }
  }

  private static boolean isWoven(String name) {
    return name.startsWith(PACKAGE)
        && (CLASSES.contains(name.substring(PACKAGE.length()))
            || name.startsWith("ForkJoinTask$Adapted", PACKAGE.length())
            || name.startsWith("ForkJoinTask$RunnableExecuteAction", PACKAGE.length()));
  }

  private static byte[] weave(String className, byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            MethodVisitor copy = super.visitMethod(access, name, descriptor, signature, thrown);
            return (access & Opcodes.ACC_STATIC) != 0
                ? copy
                : new TaskMethod(copy, className, name, descriptor);
          }
        },
        0);
    return writer.toByteArray();
  }
}
