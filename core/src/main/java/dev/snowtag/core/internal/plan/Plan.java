package dev.snowtag.core.internal.plan;

import dev.snowtag.core.internal.expr.Relation;
import dev.snowtag.core.types.StructType;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A step and the plans that it reads. It is no record, because equal plans can still be the two
 * sides of a self-join, and because a plan can be far deeper than the stack.
 */
public final class Plan implements Relation {
  private final Step step;
  private final List<Plan> inputs;
  private @Nullable StructType newColumns;

  private Plan(Step step, List<Plan> inputs) {
    this.step = step;
    this.inputs = inputs;
  }

  public static Plan of(Step step, Plan... inputs) {
    return new Plan(step, List.of(inputs));
  }

  public Step step() {
    return step;
  }

  public List<Plan> inputs() {
    return inputs;
  }

  /** The columns of this step that only Snowflake knows. They are kept once it is asked. */
  public synchronized StructType newColumns(Supplier<StructType> ask) {
    if (newColumns == null) {
      newColumns = ask.get();
    }
    return newColumns;
  }

  public synchronized void forgetColumns() {
    newColumns = null;
  }
}
