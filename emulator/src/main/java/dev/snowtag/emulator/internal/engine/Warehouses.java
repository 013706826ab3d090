package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * An account's warehouses. They lend their size to history, and may limit the time of a statement.
 * Thread-safe.
 */
public final class Warehouses {
  public static final String DEFAULT = "COMPUTE_WH";
  private static final String SMALLEST = "X-Small";
  private static final List<String> SIZES =
      List.of(
          SMALLEST,
          "Small",
          "Medium",
          "Large",
          "X-Large",
          "2X-Large",
          "3X-Large",
          "4X-Large",
          "5X-Large",
          "6X-Large");

  /**
   * One warehouse.
   *
   * @param options those that were set, without their quotes
   */
  public record Warehouse(String size, Map<String, String> options) {
    public static final Warehouse NEW = new Warehouse(SMALLEST, Map.of());
  }

  private final Map<String, Warehouse> byName =
      new ConcurrentSkipListMap<>(Map.of(DEFAULT, Warehouse.NEW));

  private final Map<String, Parameters> parameters = new ConcurrentHashMap<>();
  private final Parameters ofAccount;

  Warehouses(Parameters ofAccount) {
    this.ofAccount = ofAccount;
  }

  public Parameters parameters(String name) {
    return parameters.computeIfAbsent(name, unused -> new Parameters("WAREHOUSE", ofAccount));
  }

  /** A size as history spells it, from any of its spellings in SQL. */
  public static String size(String written) {
    String bare =
        written
            .toUpperCase(Locale.ROOT)
            .replace("-", "")
            .replaceFirst("^XXX", "3X")
            .replaceFirst("^XX", "2X")
            .replaceFirst("^X(\\d)", "$1X");
    return SIZES.stream()
        .filter(size -> size.replace("-", "").equalsIgnoreCase(bare))
        .findFirst()
        .orElseThrow(() -> SqlError.invalidValue("WAREHOUSE_SIZE", written));
  }

  /** Those that SQL has created or altered, in order, to read and to change. */
  public Map<String, Warehouse> byName() {
    return byName;
  }

  /** A job may name a warehouse of its real account, so any name stands for one. */
  public Warehouse get(String name) {
    return byName.getOrDefault(name, Warehouse.NEW);
  }
}
