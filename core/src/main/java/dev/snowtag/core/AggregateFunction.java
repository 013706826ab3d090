package dev.snowtag.core;

/** An aggregate function that has been registered. */
public final class AggregateFunction {
  private final String name;

  AggregateFunction(String name) {
    this.name = name;
  }

  /** A call of the function, for {@code agg} or {@code select}. */
  public Column apply(Column... exprs) {
    return Functions.aggregate(name, (Object[]) exprs);
  }
}
