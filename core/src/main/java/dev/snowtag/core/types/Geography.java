package dev.snowtag.core.types;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A shape on the Earth, in longitude and latitude, as GeoJSON text. Only Snowflake reads the text.
 */
public final class Geography implements Serializable {
  private static final long serialVersionUID = 1;

  private final String geoJson;

  private Geography(String geoJson) {
    this.geoJson = geoJson;
  }

  public static Geography fromGeoJSON(String g) {
    return new Geography(requireNonNull(g, "The GeoJSON is null."));
  }

  public String asGeoJSON() {
    return geoJson;
  }

  /** Compares the texts. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Geography shape && geoJson.equals(shape.geoJson);
  }

  @Override
  public int hashCode() {
    return geoJson.hashCode();
  }

  /** The same as {@link #asGeoJSON}. */
  @Override
  public String toString() {
    return geoJson;
  }
}
