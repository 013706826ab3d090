package dev.snowtag.cli.facts;

import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.HistorySource;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.Provenance;
import dev.snowtag.cli.source.Row;
import dev.snowtag.cli.source.Scan;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers questions about the queries of a period, whatever their source. */
public final class History implements AutoCloseable {
  /** The newest tag format that this release knows. */
  private static final int KNOWN_FORMAT = 1;

  private final HistorySource source;
  private final Map<String, Function<Origin, @Nullable String>> defined = new HashMap<>();
  private final Map<Class<?>, Object> shared = new HashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private boolean asked;
  private boolean expected;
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

  /**
   * Names the questions to come, so that a file is read once, and only for their columns. Without
   * this it is read for the first question, and whole if another needs more.
   */
  public void expect(Question... questions) {
    for (Question question : questions) {
      source.expect(new Composer(inPeriod(question), name -> Optional.empty()).scan());
    }
    expected = true;
  }

  public void forEach(Question question, Consumer<Row> consumer) {
    if (asked && !expected) {
      source.expect(
          new Scan(
              EnumSet.allOf(HistoryColumn.class),
              new TreeSet<>(TagKeys.builtInSpellings()),
              List.of(),
              true));
    }
    asked = true;
    source
        .database()
        .forEach(
            statement(question),
            row -> {
              noteFormat(row.has("tag_format") ? row.optionalText("tag_format") : null);
              consumer.accept(row);
            });
  }

  public <T> List<T> list(Question question, Function<Row, T> reader) {
    List<T> values = new ArrayList<>();
    forEach(question, row -> values.add(reader.apply(row)));
    return values;
  }

  /** The row of a question that always has exactly one. */
  public <T> T one(Question question, Function<Row, T> reader) {
    return list(question, reader).get(0);
  }

  /** The statement that a question becomes, once the relations that it keeps are stored. */
  private String statement(Question question) {
    // A source's relations may rest on its history, so it hears first of all that may be read.
    source.expect(new Composer(inPeriod(question), name -> Optional.empty()).scan());
    Composer composer = new Composer(inPeriod(question), source::relation);
    String history = source.history(composer.scan());
    question.kept.forEach(name -> composer.keep(name, history, source.database()));
    return composer.statement(history);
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

  private Question inPeriod(Question question) {
    Period period = source.period();
    return question
        .with("since_ms", period.since().toEpochMilli())
        .with("until_ms", period.until().toEpochMilli());
  }

  private void noteFormat(@Nullable String format) {
    if (format != null && !format.equals("1") && format.matches("\\d{1,9}")) {
      newestFormat = Math.max(newestFormat, Integer.parseInt(format));
    }
  }

  @Override
  public void close() {
    source.close();
  }
}
