package dev.snowtag.emulator.internal.engine;

import java.io.IOException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The changes of an open transaction. In Snowflake a failed statement undoes only itself, while in
 * DuckDB it dooms the transaction, and there are no savepoints. So the transaction is rolled back
 * and its earlier changes are made again.
 */
final class RedoLog {
  private record Step(String zone, Duck.Work<?> work, @Nullable Object result) {}

  private final List<Step> steps = new ArrayList<>();
  private final Footprint footprint = new Footprint();

  /** That of all the changes together. */
  Footprint footprint() {
    return footprint;
  }

  /** Makes a change, and remembers it if it succeeds. */
  <T> T record(String zone, Statement duck, Duck.Work<T> work) throws SQLException, IOException {
    Footprint own = new Footprint();
    T result = own.of(work).run(duck);
    footprint.add(own);
    if (footprint.drewValues) {
      steps.clear();
    } else {
      steps.add(new Step(zone, work, result));
    }
    return result;
  }

  /** Makes the changes again in a new transaction; false unless each comes out as it did. */
  boolean redo(Duck.Link link) {
    if (footprint.drewValues) {
      return false;
    }
    try {
      for (Step step : steps) {
        try (Statement duck = link.statement(step.zone(), step.work())) {
          if (!Objects.equals(step.work().run(duck), step.result())) {
            return false;
          }
        }
      }
      return true;
    } catch (SQLException | IOException | RuntimeException e) {
      return false;
    }
  }
}
