package dev.snowtag.cli.source.account;

import dev.snowtag.cli.source.Database;
import dev.snowtag.cli.source.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The warehouses that are Gen2 today. Query history does not say what they were. */
final class Generations {
  private Generations() {}

  /** A query for the relation {@code generations}, if the role sees any such warehouse. */
  static Optional<String> relation(Database database) {
    List<String> names = new ArrayList<>();
    database.forEach(
        "SHOW WAREHOUSES",
        row -> {
          if (row.has("generation") && "2".equals(row.optionalText("generation"))) {
            names.add("(" + Sql.literal(row.text("name")) + ")");
          }
        });
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(
            """
            SELECT column1 AS warehouse, IFF(CONTAINS(CURRENT_REGION(), 'AZURE'), 1.25, 1.35)::FLOAT AS factor
            FROM (VALUES %s)
            """
                .formatted(String.join(", ", names)));
  }
}
