package dev.snowtag.core.types;

/** The type of a {@link Geometry}. */
public final class GeometryType extends DataType {
  private static final long serialVersionUID = 1;

  GeometryType() {}

  @Override
  public String sql() {
    return "GEOMETRY";
  }
}
