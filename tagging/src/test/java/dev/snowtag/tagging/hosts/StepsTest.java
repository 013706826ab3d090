package dev.snowtag.tagging.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.tagging.caller.CallerFinder;
import dev.snowtag.tagging.config.Lines;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.catalina.core.StandardWrapperValve;
import org.junit.jupiter.api.Test;
import org.quartz.core.JobRunShell;

class StepsTest {
  private final Lines lines = new Lines();
  private final Steps steps = new Steps(lines);
  private final CallerFinder callers = new CallerFinder(List.of(), List.of(), steps.landmarks());
  private final List<String> found = new ArrayList<>();

  @Test
  void aHostThatHasChangedGoesSilentAlone() {
    Runnable query = () -> found.add(steps.of(callers.find()));
    new JobRunShell().run(query);
    new StandardWrapperValve().invoke(() -> new JobRunShell().run(query));
    assertThat(found).containsExactly(null, "/jobs/*");
    assertThat(lines.written).singleElement().asString().contains("version of Quartz");
  }

  @Test
  void aHandOverCarriesTheStepForAsLongAsItIsInForce() {
    List<HandOver> handed = new ArrayList<>();
    new StandardWrapperValve().invoke(() -> handed.add(HandOver.here(callers, steps)));
    CompletableFuture.runAsync(
            () -> {
              try (HandOver.Resumed ignored = handed.get(0).resume()) {
                found.add(HandOver.handedStep());
              }
              found.add(HandOver.handedStep());
            })
        .join();
    assertThat(found).containsExactly("/jobs/*", null);
  }
}
