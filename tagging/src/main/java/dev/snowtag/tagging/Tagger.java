package dev.snowtag.tagging;

import dev.snowtag.tagging.app.Applications;
import dev.snowtag.tagging.caller.CallerFinder;
import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.config.Environment;
import dev.snowtag.tagging.config.Options;
import dev.snowtag.tagging.config.RunName;
import dev.snowtag.tagging.contributors.CallerKeys;
import dev.snowtag.tagging.contributors.Contributor;
import dev.snowtag.tagging.contributors.Draft;
import dev.snowtag.tagging.contributors.HostKeys;
import dev.snowtag.tagging.contributors.Labels;
import dev.snowtag.tagging.contributors.RunKeys;
import dev.snowtag.tagging.contributors.ScopeKeys;
import dev.snowtag.tagging.contributors.TraceKeys;
import dev.snowtag.tagging.hosts.HandOver;
import dev.snowtag.tagging.hosts.Steps;
import dev.snowtag.tagging.listeners.Listeners;
import dev.snowtag.tagging.listeners.QueryListener;
import dev.snowtag.tagging.listeners.QueryLog;
import dev.snowtag.tagging.listeners.SpanEvents;
import dev.snowtag.tagging.trace.SpanFinder;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The stages that each request of one JVM goes through, as its options set them up. Thread-safe.
 */
public final class Tagger {
  final Options options;
  final Listeners listeners;

  private final Diagnostics diagnostics;
  private final Steps steps;
  private final CallerFinder callers;
  private final Contributor[] contributors;
  private final Merger merger;

  /** A tagger with no journal; {@code flag} has options as the agent takes them. */
  public Tagger(String flag, Environment environment, Diagnostics diagnostics) {
    this(new Options(flag, environment, diagnostics), environment, diagnostics, null);
    if (options.journal() != null) {
      diagnostics.warn("Only the agent writes a journal. Add -javaagent:snowtag-agent.jar.");
    }
    if (options.limits() != null) {
      diagnostics.warn("Only the agent enforces limits. Add -javaagent:snowtag-agent.jar.");
    }
  }

  /** The agent's tagger, with its journal if it keeps one. */
  public Tagger(
      Options options,
      Environment environment,
      Diagnostics diagnostics,
      @Nullable QueryListener journal) {
    this.options = options;
    this.diagnostics = diagnostics;
    steps = new Steps(diagnostics);
    callers = new CallerFinder(options.include(), options.skip(), steps.landmarks());
    Applications applications = new Applications(options, environment, diagnostics);
    RunKeys names = new RunKeys(applications, new RunName(options, environment), diagnostics);
    String app = names.app();
    String run = names.run();
    SpanFinder spans = new SpanFinder(environment.variable("TRACEPARENT"), diagnostics);
    // In the order of their keys in the tag.
    contributors =
        new Contributor[] {
          names,
          new CallerKeys(callers),
          new HostKeys(steps, applications),
          new ScopeKeys(),
          new TraceKeys(spans),
          new Labels(options.labels(), spans, diagnostics)
        };
    merger = new Merger(options, diagnostics);
    List<QueryListener> listening = new ArrayList<>();
    listening.add(new SpanEvents());
    if (options.logsQueries()) {
      listening.add(new QueryLog(diagnostics));
    }
    if (journal != null) {
      listening.add(journal);
    }
    listeners = new Listeners(listening, diagnostics);
    if (options.logsDebug()) {
      diagnostics.log(Diagnostics.Level.DEBUG, "Tagging as app " + app + ", run " + run);
    }
  }

  /** The tagger of a library, set up from system properties and the environment. */
  static Tagger withoutAgent() {
    return WithoutAgent.TAGGER;
  }

  public Diagnostics diagnostics() {
    return diagnostics;
  }

  public CallerFinder callers() {
    return callers;
  }

  /** What this thread passes to another that sends a query for it. */
  public HandOver handOver() {
    return HandOver.here(callers, steps);
  }

  public Merger merger() {
    return merger;
  }

  /**
   * The keys for a query of this thread, from each contributor that works.
   *
   * @param tracingWitness a class that may see the application's OpenTelemetry API, or null
   */
  public Draft draft(@Nullable Class<?> tracingWitness) {
    Draft draft = new Draft(tracingWitness);
    for (Contributor contributor : contributors) {
      try {
        contributor.contribute(draft);
      } catch (Throwable fault) {
        diagnostics.fault(contributor.activity(), "tags may lack that part", fault);
      }
    }
    return draft;
  }

  /** Loaded only by a library: the agent must not start {@code java.util.logging}. */
  private static final class WithoutAgent extends Diagnostics {
    static final Tagger TAGGER = new Tagger("", Environment.ofThisJvm(), new WithoutAgent());

    @Override
    protected void write(Level level, String line) {
      Logger logger = Logger.getLogger("dev.snowtag");
      if (level == Level.WARN) {
        logger.warning(line);
      } else {
        logger.info(line);
      }
    }
  }
}
