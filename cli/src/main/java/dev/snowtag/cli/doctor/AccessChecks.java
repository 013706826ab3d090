package dev.snowtag.cli.doctor;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.account.AccountDatabase;
import dev.snowtag.cli.source.account.Grants;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** What the role may use. */
final class AccessChecks {
  static final String LOGIN = "login";
  static final String WAREHOUSE = "warehouse";
  static final String USAGE = "SNOWFLAKE.ACCOUNT_USAGE.";

  /**
   * A view of {@code ACCOUNT_USAGE} that the CLI reads where it can.
   *
   * @param adds what the CLI's answers gain from it
   */
  record View(String name, String adds, Function<Grants, String> grant) {
    String checkName() {
      return name.toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Check check(AccountDatabase database) {
      return database.canRead(USAGE + name)
          ? Check.ok(checkName(), "Readable. It adds " + adds + ".")
          : Check.warning(
              checkName(),
              "Not readable. It would add " + adds + ".",
              grant.apply(database.grants()));
    }
  }

  static final List<View> VIEWS =
      List.of(
          new View(
              "QUERY_HISTORY",
              "every user's queries for a year, with spills and partitions",
              Grants::forHistory),
          new View(
              "QUERY_ATTRIBUTION_HISTORY",
              "Snowflake's own credits for each query",
              Grants::forHistory),
          new View(
              "QUERY_METERING_HISTORY",
              "the credits of adaptive warehouses, on Enterprise Edition",
              Grants::forHistory),
          new View(
              "WAREHOUSE_METERING_HISTORY",
              "the bill, and so idle time",
              grants -> grants.databaseRole("USAGE_VIEWER")),
          new View(
              "SESSIONS",
              "each session's client, to tell which untagged workloads are JVMs",
              grants -> grants.databaseRole("SECURITY_VIEWER")),
          new View(
              "ACCESS_HISTORY",
              "the tables behind views, on Enterprise Edition",
              Grants::forHistory),
          new View("QUERY_INSIGHTS", "Snowflake's own findings to advise", Grants::forHistory),
          new View("LOCK_WAIT_HISTORY", "the holders of past locks", Grants::forAllViews));

  private AccessChecks() {}

  static Check login(AccountDatabase database) {
    return database.one(
        "SELECT CURRENT_USER() AS who, CURRENT_ROLE() AS role_name, CURRENT_VERSION() AS release",
        row ->
            Check.ok(
                LOGIN,
                "User %s, role %s, on Snowflake %s."
                    .formatted(row.text("who"), row.text("role_name"), row.text("release"))));
  }

  static String warehouseRemedy(Grants grants) {
    return "Name a warehouse in the connection, and: "
        + grants.onWarehouse("USAGE")
        + "\n"
        + Grants.WAY_ROUND;
  }

  static Check warehouse(AccountDatabase database) {
    Optional<String> name =
        database.one(
            "SELECT CURRENT_WAREHOUSE() AS name",
            row -> Optional.ofNullable(row.optionalText("name")));
    if (name.isEmpty()) {
      return Check.failed(
          WAREHOUSE,
          "The session has none, and history needs one.",
          warehouseRemedy(database.grants()));
    }
    try {
      database.forEach("SELECT MAX(RANDOM()) FROM TABLE(GENERATOR(ROWCOUNT => 1))", row -> {});
    } catch (Failure e) {
      return Check.failed(
          WAREHOUSE,
          name.get() + " runs no query: " + Errors.describe(e),
          "Have it resumed, or name another. It takes: " + database.grants().onWarehouse("USAGE"));
    }
    return Check.ok(WAREHOUSE, name.get() + " runs queries.");
  }
}
