package dev.snowtag.tagging.caller;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceNamesTest {
  private record NamedFrame(String className, String methodName, String fileName, int line)
      implements Frame {
    @Override
    public Class<?> type() {
      return null;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "a.Job$Step, run, a.Job.Step.run",
    "a.Job$1Local, run, a.Job.Local.run",
    "a.Job, lambda$load$1a2b3c$1, a.Job.load",
    "a.Job, lambda$null$0, a.Job.lambda",
    "a.Job, lambda$new$0, a.Job.Job",
    "a.Job, <clinit>, a.Job.static",
    "a.Job$$SpringCGLIB$$0, load, a.Job.load",
    "a.Job$$EnhancerBySpringCGLIB$$9f, load, a.Job.load",
    "a.Job$HibernateProxy$x1, load, a.Job.load",
    "a.Job$, $anonfun$load$1$adapted, a.Job.load",
    "a.Job$, load$$anonfun$1, a.Job.load",
    "a.Job$$anonfun$load$1, apply, a.Job.load",
    "a.Job$, a$Job$$helper, a.Job.helper",
    "a.Job$, delayedEndpoint$a$Job$1, a.Job.Job",
    "a.Job$delayedInit$body, apply, a.Job.Job",
    "a.Job, $anonfun$$minus$eq$1, a.Job.-=",
    "a.Job, load$u0020all, a.Job.load all",
    "a.Job, load$minutes, a.Job.load",
    "a.Job, total_delegate$lambda$0, a.Job.total",
    "a.Job$package$, load, a.Job.load",
    "a.JobKt, load$lambda$0, a.Job.load",
    "a.JobKt$load$1, invokeSuspend, a.Job.load",
    "a.Job$Companion, load$default, a.Job.load",
    "a.Job, load-Wz3f, a.Job.load",
    "a.PriceKt, load, a.PriceKt.load",
    "Job, main, Job.main"
  })
  void undoesWhatCompilersAdd(String className, String method, String expected) {
    CallerSearch search = search(List.of(), List.of());
    search.visit(new NamedFrame(className, method, "Job.kt", 1));
    assertThat(search.result().name()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "a.order_job$load_BANG_$fn__12, invoke, job.clj, a.order-job.load!",
    "a.order_job$__GT_all_QMARK_$iter__2__6$fn__7, invoke, job.clj, a.order-job.->all?",
    "a.order_job$eval196$fn__197, invoke, job.clj, a.order-job.fn",
    "a.order_job$eval223, invokeStatic, NO_SOURCE_FILE, a.order-job.static",
    "a.order_job__init, load, order_job.clj, a.order-job.static",
    "a.order_job.Repo, save_BANG_, job.clj, a.order-job.Repo.save!",
    "a.Job$_load_all_closure1$_closure2, doCall, Job.groovy, a.Job.load_all",
    "a.Job$_closure1, doCall, Job.groovy, a.Job.Job",
    "a.Audit$Trait$Helper, log, Job.groovy, a.Audit.log",
    "org.python.pycode._pyx0, load$2, /jobs/job.py, job.load",
    "acme.orders$py, f$0, orders.py, acme.orders.static",
    "job, RUBY$block$load!$2, job.rb, job.load!",
    "org.apache.jsp.WEB_002dINF.my_005flist_jsp, _jspService, x.java, /WEB-INF/my_list.jsp"
  })
  void namesOtherLanguagesAsTheirSourceDoes(
      String className, String method, String file, String expected) {
    CallerSearch search = search(List.of(), List.of());
    search.visit(new NamedFrame(className, method, file, 1));
    assertThat(search.result().name()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "com.acme.db.Pool, LIBRARY",
    "com.acme.db.Dao$1, APPLICATION",
    "com.acme.db.DaoBase, LIBRARY",
    "com.acme.dbt.Job, APPLICATION",
    "org.apache.mine.Job, APPLICATION",
    "org.apache.spark.Task, LIBRARY",
    "javaland.Job, APPLICATION",
    "java.lang.Thread, PLATFORM"
  })
  void theLongestPrefixDecides(String className, Origin expected) {
    Origins origins =
        new Origins(List.of("com.acme.db.Dao", "org.apache.mine"), List.of("com.acme.db"));
    assertThat(origins.of(new ThrowableFrame(new StackTraceElement(className, "run", null, 1))))
        .isEqualTo(expected);
  }

  @Test
  void withNoApplicationFrameTheOutermostLibraryFrameIsTheCaller() {
    CallerSearch search = search(List.of(), List.of());
    for (String name : List.of("net.snowflake.A", "com.zaxxer.hikari.Pool", "java.lang.Thread")) {
      search.visit(new NamedFrame(name, "run", null, 7));
    }
    assertThat(search.result().name()).isEqualTo("com.zaxxer.hikari.Pool.run");
  }

  @Test
  void viaComesFromNearbyFramesAndThePathFromAll() {
    CallerSearch search = search(List.of(), List.of());
    for (int depth = 0; depth <= 33; depth++) {
      search.visit(
          new NamedFrame(depth % 33 == 0 ? "a.Job" + depth : "scala.List", "run", null, 1));
    }
    Caller caller = search.result();
    assertThat(caller.via()).isEmpty();
    assertThat(caller.path()).isEqualTo("a.Job33.run:1 > Job0.run:1");
  }

  @Test
  void theWalkOfJava8FindsWhatTheStackWalkerFinds() {
    List<String> include = List.of("org.junit");
    CallerSearch search = search(include, List.of());
    ThrowableFrame.walk(search);
    Caller expected = new CallerFinder(include, List.of()).find();
    Caller found = search.result();
    assertThat(found.toString()).startsWith("org.junit").isEqualTo(expected.toString());
    assertThat(found.via()).isEqualTo(expected.via());
    assertThat(found.path()).isEqualTo(expected.path());
    assertThat(found.type()).isEqualTo(expected.type());
  }

  private static CallerSearch search(List<String> include, List<String> skip) {
    return new CallerSearch(new CallerFinder(include, skip), false);
  }
}
