package dev.snowtag.cli.facts;

import static java.util.Objects.requireNonNull;

import dev.snowtag.cli.source.Database;
import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.HistorySource;
import dev.snowtag.cli.source.Scan;
import dev.snowtag.cli.source.WarehouseSize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes one statement of a question and of every relation that it reads. Engines do not drop a join
 * or a shared table's column that nothing uses, so {@code facts} and {@code history} get only the
 * columns that the statement names.
 */
final class Composer {
  private static final String HISTORY = "history";
  private static final String ALL_FACTS = "all_facts";
  private static final String FACTS = "facts";
  private static final String SELECTED = "selected";

  /** What facts joins to history, by the name that a {@link ComposedFact} calls its row. */
  private static final List<Map.Entry<String, String>> JOINS =
      List.of(
          Map.entry("l p s rp", "parents l ON l.query_id = h.query_id"),
          Map.entry("p s", "tagged_parents p ON p.query_id = l.parent_id"),
          Map.entry("s", "sites s ON s.trail_id = " + TagKeys.inForce(trailId("h"), trailId("p"))),
          Map.entry("c", "query_charges c ON c.query_id = h.query_id"),
          Map.entry("r", "retries r ON r.query_id = h.query_id"),
          Map.entry("rp", "retries rp ON rp.query_id = l.parent_id"));

  private static final Map<String, String> STANDARD_PARAMETERS =
      Map.of(
          "request_types",
          "('CALL', 'MULTI_STATEMENT', 'EXECUTE_IMMEDIATE')",
          "status",
          ComposedFact.Derived.STATUS,
          "trail_id",
          trailId("h"),
          "gen_one_rate",
          WarehouseSize.rateOf("warehouse_size"),
          "cell_ms",
          "3600000");

  private final Map<String, String> parameters = new HashMap<>(STANDARD_PARAMETERS);
  private final Function<String, Optional<String>> sourceRelations;
  private final Map<String, SqlText> relations = new HashMap<>();
  private final Set<String> fromSource = new HashSet<>();
  private final Selection selection;
  private final SqlText answer;

  /**
   * @param sourceRelations see {@link HistorySource#relation}
   */
  Composer(Question question, Function<String, Optional<String>> sourceRelations) {
    this.sourceRelations = sourceRelations;
    selection = question.selection;
    parameters.put("selection", selection.condition(TagKeys::hasValue));
    parameters.putAll(question.parameters);
    answer = text(question.sql);
    gather(answer);
    if (ours().anyMatch(text -> text.tables().contains(ALL_FACTS))) {
      SqlText facts = facts();
      relations.put(ALL_FACTS, facts);
      gather(facts);
    }
  }

  /** What the statement reads of history. */
  Scan scan() {
    Set<String> words = all(ours(), SqlText::words);
    Set<HistoryColumn> columns =
        Arrays.stream(HistoryColumn.values())
            .filter(column -> words.contains(column.sqlName()))
            .collect(Collectors.toSet());
    return new Scan(
        columns,
        new TreeSet<>(withPrefix(Scan.TAG_COLUMN_PREFIX, ours())),
        readsOnlySelected() ? selection.tagMentions() : List.of(),
        relations.containsKey("charges"));
  }

  /** The statement, over this query for {@code history}. */
  String statement(String history) {
    return statement(answer, history);
  }

  /** Has the database keep a relation if it can. The statement then reads that table instead. */
  void keep(String name, String history, Database database) {
    if (database.keep(name, statement(text("SELECT * FROM " + name), history))) {
      relations.remove(name);
    }
  }

  private String statement(SqlText query, String history) {
    Map<String, String> ordered = new LinkedHashMap<>();
    ordered.put(HISTORY, history);
    define(query, ordered);
    StringJoiner with = new StringJoiner(",\n", "WITH ", "");
    ordered.forEach((name, sql) -> with.add(name + " AS (\n" + sql.indent(2) + ")"));
    return query.sql().startsWith("WITH")
        ? with + "," + query.sql().substring("WITH".length())
        : with + "\n" + query.sql();
  }

  private void define(SqlText reader, Map<String, String> ordered) {
    for (String name : reader.tables()) {
      SqlText relation = relations.get(name);
      if (relation != null && !ordered.containsKey(name)) {
        define(relation, ordered);
        ordered.put(name, relation.sql());
      }
    }
  }

  private void gather(SqlText reader) {
    for (String name : reader.tables()) {
      Optional<String> file = relations.containsKey(name) ? Optional.empty() : SqlFiles.find(name);
      if (file.isPresent()) {
        Optional<String> given = sourceRelations.apply(name);
        given.ifPresent(sql -> fromSource.add(name));
        SqlText relation = text(given.orElse(file.get()));
        relations.put(name, relation);
        gather(relation);
      }
    }
  }

  private SqlText facts() {
    List<SqlText> readers = ours().filter(this::readsFacts).toList();
    Set<String> words = all(readers.stream(), SqlText::words);
    List<String> items = new ArrayList<>();
    for (ComposedFact fact : ComposedFact.values()) {
      if (fact == ComposedFact.QUERY_ID || words.contains(fact.sqlName())) {
        items.add(fact.selectItem());
      }
    }
    for (String key : withPrefix(TagKeys.COLUMN_PREFIX, readers.stream())) {
      items.add(TagKeys.asked(key) + " AS " + TagKeys.column(key));
    }
    String select = "SELECT " + String.join(",\n  ", items) + "\nFROM history h";
    Set<String> rows = text(select).words();
    StringJoiner sql = new StringJoiner("\n  LEFT JOIN ").add(select);
    JOINS.stream()
        .filter(join -> Stream.of(join.getKey().split(" ")).anyMatch(rows::contains))
        .forEach(join -> sql.add(join.getValue()));
    return text(sql.toString());
  }

  private boolean readsFacts(SqlText text) {
    return text.tables().stream()
        .anyMatch(
            name ->
                name.equals(ALL_FACTS)
                    || (relations.containsKey(name) && readsFacts(relations.get(name))));
  }

  /** Whether no query outside the selection, its sessions and its app bears on the answer. */
  private boolean readsOnlySelected() {
    Map<String, SqlText> readers = new HashMap<>(relations);
    readers.put("", answer);
    readers.keySet().removeAll(Set.of(SELECTED, FACTS, ALL_FACTS));
    readers.keySet().removeAll(Set.of("parents", "tagged_parents", "sites", "retries"));
    return all(readers.values().stream(), SqlText::tables).stream()
        .noneMatch(Set.of(HISTORY, FACTS, ALL_FACTS)::contains);
  }

  /** The answer and its relations, but not those in which a source reads its own tables. */
  private Stream<SqlText> ours() {
    return Stream.concat(
        Stream.of(answer),
        relations.entrySet().stream()
            .filter(relation -> !fromSource.contains(relation.getKey()))
            .map(Map.Entry::getValue));
  }

  private SqlText text(String template) {
    return SqlText.of(template, name -> requireNonNull(parameters.get(name), name));
  }

  private static Set<String> all(
      Stream<SqlText> texts, Function<SqlText, Collection<String>> names) {
    return texts.map(names).flatMap(Collection::stream).collect(Collectors.toSet());
  }

  private static List<String> withPrefix(String prefix, Stream<SqlText> texts) {
    return all(texts, SqlText::quoted).stream()
        .filter(name -> name.startsWith(prefix))
        .map(name -> name.substring(prefix.length()))
        .sorted()
        .toList();
  }

  /** Equal for the queries of an app that came from the same frames. */
  private static String trailId(String row) {
    return Stream.of("app", "path", "caller", "line", "via")
        .map(key -> TagKeys.own(row, key))
        .collect(Collectors.joining(", ", "HASH(", ")"));
  }
}
