package dev.snowtag.core;

/** A scalar function that has been registered. */
public final class UserDefinedFunction {
  private final String name;

  UserDefinedFunction(String name) {
    this.name = name;
  }

  /** A call of the function. */
  public Column apply(Column... exprs) {
    return Functions.varying(name, (Object[]) exprs);
  }
}
