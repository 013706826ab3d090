package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.tagging.CallSite;
import dev.snowtag.tagging.caller.Caller;
import dev.snowtag.tagging.caller.CallerFinder;
import java.lang.reflect.Proxy;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CallerTest {
  private final CallerFinder finder = new CallerFinder(List.of(), List.of());

  public interface Mapper {
    Caller findAll();
  }

  class Step {
    final Caller caller = finder.find();
  }

  @Test
  void namesTheCallerItsLineAndTwoMethodsAbove() {
    Caller caller = load();
    assertThat(caller.name()).isEqualTo("com.example.CallerTest.update");
    assertThat(caller.via()).isEqualTo("CallerTest.save < CallerTest.load");
    assertThat(finder.find().line()).isEqualTo(lineOf(new Throwable()));
  }

  @Test
  void lambda() {
    Caller caller = Stream.of(1).map(i -> finder.find()).findFirst().orElseThrow();
    assertThat(caller.name()).isEqualTo("com.example.CallerTest.lambda");
    assertThat(caller.via()).isEmpty();
  }

  @Test
  void anonymousClass() {
    Supplier<Caller> anonymous =
        new Supplier<>() {
          @Override
          public Caller get() {
            return finder.find();
          }
        };
    assertThat(anonymous.get().name()).isEqualTo("com.example.CallerTest.anonymousClass");
  }

  @Test
  void aConstructorHasItsClassName() {
    assertThat(new Step().caller.name()).isEqualTo("com.example.CallerTest.Step.Step");
  }

  @Test
  void aJdkProxyIsItsInterface() {
    CallerFinder mapperOnly =
        new CallerFinder(List.of(Mapper.class.getName()), List.of("com.example"));
    Mapper mapper =
        (Mapper)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Mapper.class},
                (proxy, method, arguments) -> mapperOnly.find());
    assertThat(mapper.findAll()).hasToString("com.example.CallerTest.Mapper.findAll");
  }

  @Test
  void aCallSiteReadsLikeAStackTrace() {
    assertThat(CallSite.here().toString())
        .matches("com.example.CallerTest.aCallSiteReadsLikeAStackTrace\\(CallerTest.java:\\d+\\)");
  }

  @Test
  void thePathHasEveryApplicationFrameAndRecursionOnce() {
    assertThat(withoutLines(load()))
        .endsWith(
            "com.example.CallerTest.thePathHasEveryApplicationFrameAndRecursionOnce"
                + " > CallerTest.load > CallerTest.save > CallerTest.update");
    assertThat(List.of(ping(2), ping(9)))
        .map(CallerTest::withoutLines)
        .allMatch(
            path ->
                path.endsWith(
                    "Once > CallerTest.ping > CallerTest.pong > CallerTest.ping"
                        + " > CallerTest.update"));
  }

  @Test
  void aHelperThatIsPassedTwiceKeepsTheFrameBetween() {
    assertThat(withoutLines(retry(this::retried)))
        .endsWith("CallerTest.retry > CallerTest.retried > CallerTest.retry > CallerTest.update");
  }

  @Test
  void aPathThatIsTooDeepToReadStartsWithAGap() {
    assertThat(withoutLines(save(3000)))
        .isEqualTo("… > com.example.CallerTest.save > CallerTest.update");
  }

  @Test
  void aProxyOfAStatementAndItsHandlerAreNotTheCaller() throws Exception {
    Caller[] found = new Caller[1];
    Statement wrapper =
        (Statement)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Statement.class},
                (proxy, method, arguments) -> (found[0] = update()) != null);
    wrapper.execute("select 1");
    assertThat(found[0].name()).endsWith("AreNotTheCaller");
    assertThat(found[0].path()).doesNotContain("update");
  }

  @Test
  void aHandOverJoinsTwoPaths() {
    Caller outer = load();
    Caller inner = CompletableFuture.supplyAsync(this::update).join();
    assertThat(inner.after(outer).path())
        .isEqualTo(outer.path() + " >> CallerTest.update:" + inner.line());
    assertThat(inner.after(inner.after(inner.after(outer))).path())
        .isEqualTo(inner.after(outer).path());
  }

  @Test
  void theMainPathHasNoTestCode() {
    assertThat(CompletableFuture.supplyAsync(this::load).join().mainPath()).isEmpty();
    CallerFinder withJdk = new CallerFinder(List.of("java.util.Optional"), List.of());
    Caller caller =
        CompletableFuture.supplyAsync(
                () -> Optional.of(withJdk).map(CallerFinder::find).orElseThrow())
            .join();
    assertThat(caller.path()).contains("CallerTest");
    assertThat(caller.mainPath()).matches("java.util.Optional.map:\\d+");
  }

  private static String lineOf(Throwable here) {
    return Integer.toString(here.getStackTrace()[0].getLineNumber());
  }

  private static String withoutLines(Caller caller) {
    return caller.path().replaceAll(":\\d+", "");
  }

  private Caller ping(int rounds) {
    if (rounds == 0) {
      return update();
    }
    return pong(rounds - 1);
  }

  private Caller pong(int rounds) {
    return ping(rounds);
  }

  private Caller retry(Supplier<Caller> work) {
    return work.get();
  }

  private Caller retried() {
    return retry(this::update);
  }

  private Caller load() {
    return save(3);
  }

  private Caller save(int depth) {
    return depth == 0 ? update() : save(depth - 1);
  }

  private Caller update() {
    return finder.find();
  }
}
