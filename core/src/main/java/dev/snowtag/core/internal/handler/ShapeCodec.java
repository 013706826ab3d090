package dev.snowtag.core.internal.handler;

import dev.snowtag.core.types.Geography;
import dev.snowtag.core.types.Geometry;

/** For a geography or a geometry, which crosses as its GeoJSON. */
record ShapeCodec(boolean onEarth) implements Codec {
  @Override
  public Class<?> handlerClass() {
    return String.class;
  }

  @Override
  public Object toFunction(Object argument) {
    return onEarth
        ? Geography.fromGeoJSON((String) argument)
        : Geometry.fromGeoJSON((String) argument);
  }

  @Override
  public Object toHandler(Object result) {
    return result.toString();
  }
}
