package dev.snowtag.tagging.contributors;

import dev.snowtag.tagging.app.Application;
import dev.snowtag.tagging.app.Applications;
import dev.snowtag.tagging.app.ThisJvm;
import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.config.RunName;
import dev.snowtag.tagging.hosts.Spark;
import dev.snowtag.tags.internal.format.Keys;
import org.jspecify.annotations.Nullable;

/** The JVM's application and its run. */
public final class RunKeys implements Contributor {
  private final Applications applications;
  private final RunName runs;
  private final Diagnostics diagnostics;

  // They stay when Spark stops, for the queries that a job sends as it ends.
  private volatile @Nullable String sparkName;
  private volatile @Nullable String sparkId;

  public RunKeys(Applications applications, RunName runs, Diagnostics diagnostics) {
    this.applications = applications;
    this.runs = runs;
    this.diagnostics = diagnostics;
    askSpark();
  }

  public String app() {
    return applications.ofThisJvm(sparkName).name;
  }

  public String run() {
    return runs.of(sparkId);
  }

  @Override
  public void contribute(Draft draft) {
    askSpark();
    Application application = applications.ofThisJvm(sparkName);
    draft.put(Keys.APP, application.name);
    draft.put(Keys.RUN, run());
    draft.put(Keys.APP_VERSION, application.version);
    draft.put(Keys.COMMIT, application.commit);
    draft.put(Keys.JVM, ThisJvm.NAME);
  }

  @Override
  public String activity() {
    return "naming the run";
  }

  private void askSpark() {
    try {
      String id = Spark.landmark() == null ? null : Spark.setting("spark.app.id");
      if (id != null && !id.isEmpty() && !id.equals(sparkId)) {
        sparkName = Spark.setting("spark.app.name");
        sparkId = id;
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError changed) {
      diagnostics.fault("asking Spark for its application", "each JVM names its own", changed);
    }
  }
}
