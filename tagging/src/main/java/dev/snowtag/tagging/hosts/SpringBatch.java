package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The job and its step: {@code nightly/load}. */
final class SpringBatch implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    Foreign step = stepExecution(call);
    String job = step.call("getJobExecution").call("getJobInstance").call("getJobName").text();
    return job == null ? null : job + "/" + step.call("getStepName").text();
  }

  @Override
  public @Nullable Object execution(HostCall call) throws ReflectiveOperationException {
    return stepExecution(call).value();
  }

  private static Foreign stepExecution(HostCall call) throws ReflectiveOperationException {
    return call.argument(0).value() != null
        ? call.argument(0)
        : call.classNamed("org.springframework.batch.core.scope.context.StepSynchronizationManager")
            .call("getContext")
            .call("getStepExecution");
  }
}
