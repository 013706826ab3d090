package com.example.batch;

import com.example.jobs.Snowflake;
import javax.sql.DataSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.support.ResourcelessJobRepository;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.database.JdbcCursorItemReader;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A Spring Batch job: a tasklet, and then a reader that has none of the job's code below it. */
final class Nightly {
  private Nightly() {}

  static void run(Runnable tasklet) throws Exception {
    JobRepository repository = new ResourcelessJobRepository();
    DataSource source = new DriverManagerDataSource(Snowflake.url());
    JdbcCursorItemReader<String> reader =
        new JdbcCursorItemReader<>(source, "select 'reader'", (row, number) -> row.getString(1));
    reader.setIgnoreWarnings(true);
    Job job =
        new JobBuilder("nightly", repository)
            .start(
                new StepBuilder("prepare", repository)
                    .tasklet(
                        (contribution, chunk) -> {
                          tasklet.run();
                          return RepeatStatus.FINISHED;
                        })
                    .build())
            .next(
                new StepBuilder("load", repository)
                    .<String, String>chunk(10)
                    .reader(reader)
                    .writer(chunk -> {})
                    .build())
            .build();
    JobParameters none = new JobParameters();
    job.execute(
        repository.createJobExecution(
            repository.createJobInstance("nightly", none), none, new ExecutionContext()));
  }
}
