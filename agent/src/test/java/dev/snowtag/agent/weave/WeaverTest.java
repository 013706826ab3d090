package dev.snowtag.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.example.Woven;
import dev.snowtag.agent.Bridge;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "loader sees the agent: {0}")
@ValueSource(booleans = {true, false})
class WeaverTest {
  private static final List<Hook> HOOKS =
      List.of(
          new Hook("/Woven", "send", "(Ljava/lang/String;", Feed.REQUEST),
          new Hook("com/example/Woven", "sum fail", "(", Feed.ACTION));

  @Parameter boolean seesAgent;

  private final List<Object> entered = new ArrayList<>();
  private final List<Object> outcomes = new ArrayList<>();

  private boolean isJava5;

  @BeforeEach
  void listen() {
    Bridge.hooks =
        hook -> {
          entered.add(hook instanceof Object[] parts ? new Call(parts) : hook);
          return (Consumer<Object>) outcomes::add;
        };
  }

  @AfterEach
  void stopListening() {
    Bridge.hooks = null;
  }

  @Test
  void aCallShowsItsTargetAndArgumentsAndItsOutcomeFollows() throws Exception {
    Object job = weave(Woven.class, HOOKS);
    int[] more = {};
    assertThat(call(job, "send", "q", 1L, 0.5, true, 'x', more)).isEqualTo("q10.5truex0");

    Call call = (Call) entered.get(0);
    assertThat(call.feed()).isEqualTo(Feed.REQUEST);
    assertThat(call.method()).isEqualTo("send");
    assertThat(call.target()).isSameAs(job);
    assertThat(Stream.of(0, 1, 2, 3, 4, 5).map(call::argument))
        .containsExactly("q", 1L, 0.5, true, 'x', more);
    assertThat(outcomes).containsExactly("q10.5truex0");
  }

  @Test
  void aRequestsSqlCanBeReplaced() throws Exception {
    Bridge.hooks =
        hook -> {
          new Call((Object[]) hook).replaceSql("moved");
          return Stream.builder();
        };
    assertThat(call(weave(Woven.class, HOOKS), "send", "q", 1L, 0.5, true, 'x', new int[0]))
        .isEqualTo("moved10.5truex0");
  }

  @Test
  void theMethodsOwnHandlersAndExceptionsAreUntouched() throws Exception {
    Object job = weave(Woven.class, HOOKS);
    assertThat(call(job, "sum", 3)).isEqualTo(Woven.sum(3));
    Throwable thrown = catchThrowable(() -> call(job, "fail")).getCause();
    assertThat(thrown.getStackTrace()[0].toString())
        .isEqualTo(catchThrowable(new Woven()::fail).getStackTrace()[0].toString());
    assertThat(outcomes).containsExactly(null, thrown);
  }

  @Test
  void theMethodRunsWhereTheAgentThrowsOrIsGone() throws Exception {
    Object job = weave(Woven.class, HOOKS);
    Bridge.hooks =
        hook -> {
          throw new OutOfMemoryError();
        };
    assertThat(call(job, "sum", 3)).isEqualTo(Woven.sum(3));
    Bridge.hooks = null;
    assertThat(call(job, "sum", 3)).isEqualTo(Woven.sum(3));
  }

  @Test
  void aClassOfJava5IsWovenToo() throws Exception {
    isJava5 = true;
    Object job = weave(Woven.class, HOOKS);
    assertThat(call(job, "sum", 3)).isEqualTo(Woven.sum(3));
    assertThat(entered).hasSize(1);
    Bridge.hooks = null;
    assertThat(call(job, "sum", 3)).isEqualTo(Woven.sum(3));
    assertThat(catchThrowable(() -> call(job, "fail")).getCause())
        .hasSameClassAs(catchThrowable(new Woven()::fail));
  }

  @Test
  void anAnnotatedClassNamesItsScopesButForPrivateAndObjectMethods() throws Exception {
    Object job = weave(Woven.Annotated.class, List.of());
    for (String method : List.of("covered", "own", "toString")) {
      call(job, method);
    }
    assertThat(entered).containsExactly("class", "own");
  }

  private Object weave(Class<?> type, List<Hook> hooks) throws Exception {
    byte[] original;
    try (InputStream classFile =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      original = isJava5 ? asJava5(classFile.readAllBytes()) : classFile.readAllBytes();
    }
    ClassLoader loader =
        new ClassLoader(seesAgent ? type.getClassLoader() : null) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.equals(type.getName())) {
              return super.loadClass(name, resolve);
            }
            byte[] woven = Weaver.weave(original, this, hooks);
            return defineClass(name, woven, 0, woven.length);
          }
        };
    return loader.loadClass(type.getName()).getConstructor().newInstance();
  }

  /** Without frames, and without the method that joins strings in Java 9's way. */
  private static byte[] asJava5(byte[] classFile) {
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(classFile)
        .accept(
            new ClassVisitor(Opcodes.ASM9, writer) {
              @Override
              public void visit(
                  int version,
                  int access,
                  String name,
                  String signature,
                  String parent,
                  String[] api) {
                super.visit(Opcodes.V1_5, access, name, signature, parent, api);
              }

              @Override
              public MethodVisitor visitMethod(
                  int access, String name, String type, String signature, String[] thrown) {
                return name.equals("send")
                    ? null
                    : super.visitMethod(access, name, type, signature, thrown);
              }
            },
            ClassReader.SKIP_FRAMES);
    return writer.toByteArray();
  }

  private static Object call(Object target, String name, Object... arguments) throws Exception {
    Method method =
        Stream.of(target.getClass().getMethods())
            .filter(each -> each.getName().equals(name))
            .findFirst()
            .orElseThrow();
    return method.invoke(target, arguments);
  }
}
