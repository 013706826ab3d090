package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The job and its step: {@code nightly/load}. */
final class SpringBatch {
  private SpringBatch() {}

  static @Nullable String step(Class<?> landmark) throws ReflectiveOperationException {
    Foreign context =
        Foreign.classNamed(
                "org.springframework.batch.core.scope.context.StepSynchronizationManager", landmark)
            .call("getContext");
    String job = context.call("getJobName").text();
    return job == null ? null : job + "/" + context.call("getStepName").text();
  }
}
