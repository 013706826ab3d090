package dev.snowtag.core.types;

/** The type of a {@link Geography}. */
public final class GeographyType extends DataType {
  private static final long serialVersionUID = 1;

  GeographyType() {}

  @Override
  public String sql() {
    return "GEOGRAPHY";
  }
}
