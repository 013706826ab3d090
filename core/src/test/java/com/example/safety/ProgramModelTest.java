package com.example.safety;

import static com.example.support.Snowflake.rows;
import static dev.snowtag.core.Functions.col;
import static dev.snowtag.core.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.pipelines.OnEmulator;
import dev.snowtag.core.Column;
import dev.snowtag.core.DataFrame;
import dev.snowtag.core.QueryException;
import dev.snowtag.core.SaveMode;
import dev.snowtag.core.Updatable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs random programs beside a model in memory. Each step must leave the tables as the model has
 * them; a step may be refused only if it is mistaken, and then changes nothing.
 */
class ProgramModelTest extends OnEmulator {
  private static final List<String> TABLES = List.of("a", "b");
  private static final int STEPS = Integer.getInteger("test.steps", 45);

  private record Item(Long k, Long v) {
    @Override
    public String toString() {
      return k + "," + v;
    }
  }

  /**
   * A DataFrame, and what the model makes of it.
   *
   * @param lineage the DataFrames that it is built on, and itself
   * @param swapped whether V has come to stand before K
   */
  private record Handle(
      DataFrame frame, Supplier<List<Item>> items, Set<DataFrame> lineage, boolean swapped) {
    Handle then(DataFrame next, UnaryOperator<List<Item>> step, boolean nowSwapped) {
      Set<DataFrame> longer = new HashSet<>(lineage);
      longer.add(next);
      return new Handle(next, () -> step.apply(items.get()), longer, nowSwapped);
    }
  }

  private Random random;
  private Map<String, List<Item>> tables;
  private Map<String, List<Item>> atBegin;
  private final List<Handle> handles = new ArrayList<>();
  private final Map<Handle, String> targets = new LinkedHashMap<>();
  private final List<String> log = new ArrayList<>();
  private int done;
  private int refused;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void everyStepGivesTheModelsTablesOrIsRefused(long seed) {
    start(seed + Long.getLong("test.seed", 0));
    try {
      for (int i = 0; i < STEPS; i++) {
        switch (random.nextInt(12)) {
          case 0 -> derive();
          case 1 -> beginOrEnd();
          case 2, 3, 4 -> save();
          case 5, 6, 7 -> join();
          default -> change();
        }
      }
      endTransaction(false);
    } finally {
      run("rollback");
    }
    assertThat(done).isGreaterThan(STEPS / 5);
    assertThat(refused).isPositive();
  }

  private void start(long seed) {
    random = new Random(seed);
    tables = new HashMap<>();
    atBegin = null;
    done = 0;
    refused = 0;
    handles.clear();
    targets.clear();
    log.clear();
    for (String table : TABLES) {
      run("create or replace table " + table + " (k int, v int)");
      tables.put(table, List.of());
      refill(table);
      for (int i = 0; i < 2; i++) {
        Updatable frame = session.table(table);
        handles.add(new Handle(frame, () -> tables.get(table), Set.of(frame), false));
        targets.put(handles.get(handles.size() - 1), table);
      }
    }
    derive();
    derive();
  }

  private void refill(String table) {
    List<Item> items = new ArrayList<>(tables.get(table));
    List<Item> more =
        random
            .longs(0, 8)
            .distinct()
            .limit(4)
            .mapToObj(k -> new Item(k, random.nextLong(100)))
            .toList();
    session
        .createDataFrame(more, Item.class)
        .write()
        .option("columnOrder", "name")
        .saveAsTable(table);
    items.addAll(more);
    tables.put(table, items);
  }

  private void derive() {
    Handle from = pick(handles);
    long n = random.nextInt(4);
    DataFrame frame = from.frame;
    switch (random.nextInt(3)) {
      case 0 ->
          handles.add(
              from.then(
                  frame.filter(frame.col("k").geq(lit(n))),
                  items -> items.stream().filter(item -> item.k >= n).toList(),
                  from.swapped));
      case 1 ->
          handles.add(
              from.then(
                  frame.withColumn("k", col("k").plus(lit(n))),
                  items -> items.stream().map(item -> new Item(item.k + n, item.v)).toList(),
                  true));
      default ->
          step(
              "cache",
              atBegin != null,
              () -> {
                DataFrame cached = frame.cacheResult();
                List<Item> now = from.items.get();
                handles.add(new Handle(cached, () -> now, Set.of(cached), from.swapped));
              });
    }
  }

  private void beginOrEnd() {
    if (atBegin == null) {
      log.add("begin");
      run("begin");
      atBegin = new HashMap<>(tables);
    } else {
      endTransaction(random.nextBoolean());
    }
  }

  private void endTransaction(boolean commit) {
    step(
        commit ? "commit" : "rollback",
        false,
        () -> {
          run(commit ? "commit" : "rollback");
          tables = commit || atBegin == null ? tables : atBegin;
          atBegin = null;
        });
  }

  private void save() {
    Handle source = pick(handles);
    String table = pick(TABLES);
    SaveMode mode = pick(List.of(SaveMode.values()));
    // An overwrite keeps the order of the columns, on which the other handles rely.
    DataFrame frame = mode == SaveMode.Overwrite ? source.frame.select("k", "v") : source.frame;
    boolean mistaken =
        mode == SaveMode.ErrorIfExists || (mode == SaveMode.Append && source.swapped);
    step(
        mode + " " + table,
        mistaken,
        () -> {
          List<Item> items =
              new ArrayList<>(mode == SaveMode.Overwrite ? List.of() : tables.get(table));
          items.addAll(mode == SaveMode.Ignore ? List.of() : source.items.get());
          frame.write().mode(mode).saveAsTable(table);
          tables.put(table, items);
        });
    if (tables.get(table).size() > 30) {
      session.table(table).delete();
      tables.put(table, List.of());
    }
  }

  /** The rows that have no partner, found by the right side's key. */
  private void join() {
    Handle left = pick(handles);
    Handle right = pick(handles);
    Handle named = usually(right);
    Column key = named.frame.col("k");
    boolean byNames = random.nextBoolean();
    boolean shared = !Collections.disjoint(left.lineage, right.lineage);
    if (!named.equals(right)
        && (left.lineage.contains(named.frame) || right.lineage.contains(named.frame))) {
      return;
    }
    step(
        "join " + byNames,
        !named.equals(right) || shared,
        () -> {
          DataFrame joined =
              byNames
                  ? left.frame.join(right.frame, new String[] {"k"}, "left")
                  : left.frame.join(right.frame, left.frame.col("k").equal_to(key), "left");
          List<String> found =
              rows(joined.filter(key.is_null()).select(left.frame.col("k"), left.frame.col("v")));
          assertThat(found)
              .as("%s", log)
              .containsExactlyInAnyOrderElementsOf(
                  texts(
                      left.items.get().stream()
                          .filter(item -> matches(item, named).isEmpty())
                          .toList()));
        });
  }

  private void change() {
    Handle target = pick(List.copyOf(targets.keySet()));
    String name = targets.get(target);
    if (tables.get(name).size() < 3) {
      refill(name);
    }
    Updatable table = (Updatable) target.frame;
    Handle source = pick(handles);
    Handle named = usually(source);
    boolean bare = random.nextInt(8) == 0;
    if (!named.equals(source) && source.lineage.contains(named.frame)) {
      return;
    }
    Column on = table.col("k").equal_to(bare ? col("k") : named.frame.col("k"));
    boolean mistaken = bare || !named.equals(source) || source.equals(target);
    List<Item> before = tables.get(name);
    Map<String, Column> negated = Map.of("v", table.col("v").unary_minus());
    List<Item> kept = before.stream().filter(item -> matches(item, named).isEmpty()).toList();
    List<Item> updated =
        before.stream()
            .map(item -> kept.contains(item) ? item : new Item(item.k, -item.v))
            .toList();
    List<Item> merged = new ArrayList<>(before);
    named.items.get().stream().filter(item -> matches(item, target).isEmpty()).forEach(merged::add);
    int kind = random.nextInt(3);
    step(
        "change " + kind + " of " + name,
        mistaken,
        () -> {
          switch (kind) {
            case 0 -> table.delete(on, source.frame);
            case 1 -> table.updateColumn(negated, on, source.frame);
            default ->
                table
                    .merge(source.frame, on)
                    .whenNotMatched()
                    .insertRow(Map.of("k", col("k"), "v", named.frame.col("v")))
                    .collect();
          }
          tables.put(name, List.of(kept, updated, merged).get(kind));
        });
  }

  private void step(String what, boolean mistaken, Runnable program) {
    log.add(what);
    try {
      program.run();
      done++;
    } catch (QueryException | IllegalArgumentException | IllegalStateException refusal) {
      assertThat(mistaken).as("%s is sound, but got %s", log, refusal).isTrue();
      assertThat(refusal.getMessage()).as("%s", log).doesNotContain("SQL: ");
      refused++;
    }
    List<String> expected = new ArrayList<>();
    TABLES.forEach(table -> tables.get(table).forEach(item -> expected.add(table + "," + item)));
    assertThat(rows(session.sql("select 'a', k, v from a union all select 'b', k, v from b")))
        .as("%s", log)
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private static List<Item> matches(Item item, Handle other) {
    return other.items.get().stream().filter(candidate -> candidate.k.equals(item.k)).toList();
  }

  private static List<String> texts(List<Item> items) {
    return items.stream().map(Item::toString).toList();
  }

  /** The handle, or now and then another in its place. */
  private Handle usually(Handle meant) {
    return random.nextInt(4) == 0 ? pick(handles) : meant;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
