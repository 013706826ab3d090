package com.example.batch;

import com.example.tasks.Sql;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.TriggerBuilder;
import org.quartz.impl.StdSchedulerFactory;

/** A Quartz job that starts a Spring Batch job. */
public final class Schedule implements Job {
  private static final CompletableFuture<Void> DONE = new CompletableFuture<>();

  static void runOnce() throws Exception {
    Scheduler scheduler = StdSchedulerFactory.getDefaultScheduler();
    try {
      scheduler.scheduleJob(
          JobBuilder.newJob(Schedule.class).withIdentity("daily", "reports").build(),
          TriggerBuilder.newTrigger().startNow().build());
      scheduler.start();
      DONE.get(2, TimeUnit.MINUTES);
    } finally {
      scheduler.shutdown();
    }
  }

  @Override
  public void execute(JobExecutionContext context) {
    try {
      Nightly.run(() -> Sql.select("tasklet"));
      Sql.select("quartz");
      DONE.complete(null);
    } catch (Exception | LinkageError failure) {
      DONE.completeExceptionally(failure);
    }
  }
}
