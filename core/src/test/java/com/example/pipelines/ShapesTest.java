package com.example.pipelines;

import static dev.snowtag.core.Functions.lit;
import static dev.snowtag.core.types.DataTypes.GeographyType;
import static dev.snowtag.core.types.DataTypes.GeometryType;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.core.DataFrame;
import dev.snowtag.core.DataFrameReader;
import dev.snowtag.core.Row;
import dev.snowtag.core.UserDefinedFunction;
import dev.snowtag.core.types.Geography;
import dev.snowtag.core.types.Geometry;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.Variant;
import dev.snowtag.core.udf.JavaUDF1;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShapesTest extends OnEmulator {
  private static final String POINT = "{\"coordinates\": [13.4, 52.5], \"type\": \"Point\"}";

  record Site(int id, Geography place, Geometry plan) {}

  private final List<Site> sites =
      List.of(
          new Site(1, Geography.fromGeoJSON(POINT), Geometry.fromGeoJSON(POINT)),
          new Site(2, null, null));

  private static void assertPoint(Object shape) {
    assertThat(new Variant(shape.toString())).isEqualTo(new Variant(POINT));
  }

  @Test
  void shapesGoIntoTablesAndFilesAndComeOut() {
    session.createDataFrame(sites, Site.class).write().saveAsTable("sites");
    DataFrame table = session.table("sites");
    String csv = newFolder();
    String json = newFolder();
    table.write().csv(csv);
    table.write().json(json);
    DataFrameReader reader = session.read().schema(table.schema());

    assertThat(table.schema())
        .extracting(StructField::dataType)
        .endsWith(GeographyType, GeometryType);
    for (DataFrame frame : List.of(table, reader.csv(csv), reader.json(json))) {
      Row[] rows = frame.sort("id").collect();
      assertPoint(rows[0].getGeography(1).asGeoJSON());
      assertPoint(rows[0].getGeometry(2).asGeoJSON());
      assertPoint(rows[0].getString(1));
      assertThat(frame.sort("id").collect(Site.class))
          .containsExactly(
              new Site(1, (Geography) rows[0].get(1), (Geometry) rows[0].get(2)), sites.get(1));
    }
  }

  @Test
  void aFunctionTakesAndGivesShapes() {
    JavaUDF1<Geography, Geometry> flatten = place -> Geometry.fromGeoJSON(place.asGeoJSON());
    UserDefinedFunction function =
        session.udf().registerTemporary(flatten, GeographyType, GeometryType);

    assertPoint(
        session
            .range(1)
            .select(function.apply(lit(sites.get(0).place())))
            .collect()[0]
            .getGeometry(0));
  }
}
