package dev.snowtag.cli.facts;

import dev.snowtag.cli.source.HistorySource;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.Provenance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The queries of a period, whatever their source. {@link #facts} reads them. */
public final class History implements AutoCloseable {
  /** The newest tag format that this release knows. */
  private static final int KNOWN_FORMAT = 1;

  private final HistorySource source;
  private final Map<String, Function<Origin, @Nullable String>> defined = new HashMap<>();
  private final Map<Class<?>, Object> shared = new HashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private int newestFormat = KNOWN_FORMAT;

  public History(HistorySource source) {
    this.source = source;
    define(TagKeys.SITE, Origin::latestSite);
  }

  public HistorySource source() {
    return source;
  }

  /** The history of another source, with the same keys defined. */
  public History over(HistorySource other) {
    History history = new History(other);
    history.defined.putAll(defined);
    return history;
  }

  public Period period() {
    return source.period();
  }

  /** Makes a key whose value Java works out, for a query whose tag has no key of that name. */
  public void define(String key, Function<Origin, @Nullable String> value) {
    defined.put(key, value);
  }

  /**
   * Reads the source, which is the dear part of any command: do it once, for all that is needed.
   */
  public Facts facts(Selection selection, Needs needs) {
    Needs all = needs.and(selection.needs());
    if (all.facts().contains(Fact.ORIGIN_ID) || all.keys().stream().anyMatch(this::isDefined)) {
      all = all.and(Origins.NEEDS);
    }
    Reading reading = new Reading(this, selection, all);
    reading.formats.forEach(this::noteFormat);
    Facts facts = new Facts(reading, selection, null);
    selection
        .keys()
        .forEach(
            (key, values) -> {
              if (!values.contains("")) {
                UnknownKeys.explain(key, facts).ifPresent(notes::add);
              }
            });
    return facts;
  }

  /** A result that several answers share, worked out when the first asks for it. */
  public <T> T once(Class<T> kind, Supplier<T> work) {
    Object known = shared.get(kind);
    T result = known == null ? work.get() : kind.cast(known);
    shared.put(kind, result);
    return result;
  }

  boolean isDefined(String key) {
    return defined.containsKey(key);
  }

  @Nullable String valueOf(String key, Origin origin) {
    Function<Origin, @Nullable String> value = defined.get(key);
    return value == null ? null : value.apply(origin);
  }

  /** What the answers so far rest on. */
  public Provenance coverage() {
    Provenance coverage = source.coverage();
    List<String> gaps = new ArrayList<>(coverage.gaps());
    gaps.addAll(notes);
    if (newestFormat > KNOWN_FORMAT) {
      gaps.add(
          "Some tags have format "
              + newestFormat
              + ", which is newer than this release. They are read as format "
              + KNOWN_FORMAT
              + "; upgrade snowtag to be sure.");
    }
    return new Provenance(coverage.period(), coverage.origin(), gaps);
  }

  private void noteFormat(String format) {
    if (format.matches("\\d{1,9}")) {
      newestFormat = Math.max(newestFormat, Integer.parseInt(format));
    }
  }

  @Override
  public void close() {
    source.close();
  }
}
