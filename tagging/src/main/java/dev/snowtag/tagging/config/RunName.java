package dev.snowtag.tagging.config;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names the run. */
public final class RunName {
  private static final String YARN_CONTAINER = "CONTAINER_ID";

  /**
   * Each scheduler's name, then the variables that name a run and its attempt; one marked {@code ?}
   * may be missing. A scheduler that starts jobs on another comes before it.
   */
  private static final String[][] SCHEDULERS = {
    {
      "airflow",
      "AIRFLOW_CTX_DAG_ID",
      "AIRFLOW_CTX_DAG_RUN_ID",
      "?AIRFLOW_CTX_TASK_ID",
      "?AIRFLOW_CTX_TRY_NUMBER"
    },
    {"aws-batch", "AWS_BATCH_JOB_ID", "?AWS_BATCH_JOB_ATTEMPT"},
    {"github", "GITHUB_RUN_ID", "?GITHUB_RUN_ATTEMPT"},
    {"jenkins", "JOB_NAME", "BUILD_NUMBER"},
    {"yarn", YARN_CONTAINER},
  };

  private static final String GENERATED = generate();

  private final @Nullable String given;
  private final @Nullable String scheduled;

  public RunName(Options options, Environment environment) {
    given = options.run();
    String run = null;
    for (int i = 0; run == null && i < SCHEDULERS.length; i++) {
      run = scheduled(SCHEDULERS[i], environment);
    }
    scheduled = run;
  }

  /**
   * The option; else Spark's application; else the scheduler's run and attempt; else a name made
   * once for this JVM. Executors lack a scheduler's variables, so only a local Spark gives way.
   */
  public String of(@Nullable String sparkId) {
    if (given != null) {
      return given;
    } else if (sparkId != null && (scheduled == null || !sparkId.startsWith("local-"))) {
      return "spark:" + sparkId;
    }
    return scheduled != null ? scheduled : GENERATED;
  }

  private static @Nullable String scheduled(String[] scheduler, Environment environment) {
    StringBuilder run = new StringBuilder(scheduler[0]);
    for (int i = 1; i < scheduler.length; i++) {
      boolean optional = scheduler[i].startsWith("?");
      String value = environment.variable(scheduler[i].substring(optional ? 1 : 0));
      if (value != null && scheduler[i].equals(YARN_CONTAINER)) {
        value = yarnAttempt(value);
      }
      if (value != null) {
        run.append(':').append(value);
      } else if (!optional) {
        return null;
      }
    }
    return run.toString();
  }

  /** All the containers of one attempt share this part of their ids. Docker's ids lack it. */
  private static @Nullable String yarnAttempt(String container) {
    Matcher id =
        Pattern.compile("container_(?:e\\d+_)?(\\d+_\\d+)_0*(\\d+)_\\d+").matcher(container);
    return id.matches() ? "application_" + id.group(1) + ":" + id.group(2) : null;
  }

  /** Such as {@code 20270102T144415Z-3f9a1c}. A date formatter would load a hundred classes. */
  private static String generate() {
    LocalDateTime now = LocalDateTime.now(ZoneOffset.UTC);
    int date = now.getYear() * 10_000 + now.getMonthValue() * 100 + now.getDayOfMonth();
    int time = now.getHour() * 10_000 + now.getMinute() * 100 + now.getSecond();
    int random = ThreadLocalRandom.current().nextInt(1 << 24);
    return date
        + "T"
        + Integer.toString(1_000_000 + time).substring(1)
        + "Z-"
        + Integer.toHexString((1 << 24) | random).substring(1);
  }
}
