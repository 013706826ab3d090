package dev.snowtag.sqltext;

/** One place where a statement names a table or a view. */
public final class TableUse {
  private final TableName name;
  private final boolean writes;

  TableUse(TableName name, boolean writes) {
    this.name = name;
    this.writes = writes;
  }

  public TableName name() {
    return name;
  }

  /** To create, alter or drop it is to write it. Any other use reads it. */
  public boolean writes() {
    return writes;
  }

  @Override
  public String toString() {
    return (writes ? "writes " : "reads ") + name;
  }
}
