package dev.snowtag.cli.doctor;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.source.account.AccountDatabase;
import dev.snowtag.cli.source.account.Grants;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A kind of stored object whose definition may name the tag. {@code ACCOUNT_USAGE} has the whole
 * account's, two hours late; {@code INFORMATION_SCHEMA} has the current database's at once.
 */
record TagReaders(
    String noun,
    List<Listing> listings,
    boolean inInformationSchema,
    Function<Grants, String> grant,
    String remedy) {
  private static final String SEES_OURS =
      "Where one calls CURRENT_QUERY_TAG() or filters history, it will see Snowtag's JSON. ";

  static final List<TagReaders> ALL =
      List.of(
          new TagReaders(
              "views",
              List.of(new Listing("VIEWS", "table", "", "view_definition")),
              true,
              TagReaders::forObjects,
              SEES_OURS + TagUses.REWRITE),
          new TagReaders(
              "routines",
              List.of(
                  new Listing("FUNCTIONS", "function", "", "function_definition"),
                  new Listing("PROCEDURES", "procedure", "", "procedure_definition")),
              true,
              TagReaders::forObjects,
              SEES_OURS
                  + TagUses.REWRITE
                  + " A procedure that leaves a tag on the session needs the word tag in its name."),
          new TagReaders(
              "defaults",
              List.of(new Listing("COLUMNS", "table", " || '.' || column_name", "column_default")),
              true,
              TagReaders::forObjects,
              "These columns would store Snowtag's JSON. Run the jobs that fill them with the"
                  + " agent's option existing=keep, or enabled=false if they set no tag."),
          new TagReaders(
              "policies",
              List.of(
                  new Listing("MASKING_POLICIES", "policy", "", "policy_body"),
                  new Listing("ROW_ACCESS_POLICIES", "policy", "", "policy_body")),
              false,
              Grants::forHistory,
              "These could show a job other rows or values. Run the jobs under them with the"
                  + " agent's option existing=keep, or enabled=false if they set no tag."));

  /**
   * @param prefix of the view's columns for the database, schema and name
   * @param member SQL that extends the name
   */
  private record Listing(String view, String prefix, String member, String definition) {
    /** A definition that names Snowtag, as that of {@code snowtag view} does, expects its tags. */
    String select(String schema) {
      return """
          SELECT %1$s_catalog || '.' || %1$s_schema || '.' || %1$s_name%2$s AS name FROM %3$s%4$s
          WHERE %5$s ILIKE '%%query_tag%%' AND NOT CONTAINS(%5$s, '''snowtag''')
            AND %1$s_schema <> 'INFORMATION_SCHEMA'"""
          .formatted(prefix, member, schema, view, definition);
    }
  }

  private record Named(String name, long all) {}

  private static String forObjects(Grants grants) {
    return grants.databaseRole("OBJECT_VIEWER");
  }

  String name() {
    return noun + "-on-tag";
  }

  Check check(AccountDatabase database) {
    boolean wholeAccount =
        listings.stream().allMatch(it -> database.canRead(AccessChecks.USAGE + it.view()));
    boolean current =
        inInformationSchema
            && database.one("SELECT CURRENT_DATABASE() IS NOT NULL AS has", row -> row.flag("has"));
    List<String> parts = new ArrayList<>();
    for (Listing listing : listings) {
      if (wholeAccount) {
        parts.add(listing.select(AccessChecks.USAGE) + " AND deleted IS NULL");
      }
      if (current) {
        parts.add(listing.select("INFORMATION_SCHEMA."));
      }
    }
    List<Named> found = parts.isEmpty() ? List.of() : list(database, parts);
    if (!found.isEmpty()) {
      long all = found.get(0).all();
      return Check.warning(
              name(),
              "The tag is named by %s of the %s's %s."
                  .formatted(Words.number(all), wholeAccount ? "account" : "database", noun),
              wholeAccount ? remedy : remedy + "\nTo see all: " + grant.apply(database.grants()))
          .listing(TagUses.withRest(found.stream().map(Named::name).toList(), all));
    } else if (wholeAccount) {
      return Check.ok(name(), "None of the " + noun + " that this role sees names the tag.");
    }
    return Check.unknown(
        name(),
        (current ? "None in the current database names the tag. " : "")
            + "The role cannot list the account's "
            + noun
            + ".",
        grant.apply(database.grants()));
  }

  private static List<Named> list(AccountDatabase database, List<String> parts) {
    return database.list(
        parts.stream()
            .collect(
                joining(
                    "\nUNION ALL\n",
                    "SELECT name, COUNT(*) OVER () AS names FROM (",
                    ") found GROUP BY name ORDER BY name LIMIT " + TagUses.MOST_LISTED)),
        row -> new Named(row.text("name"), row.number("names")));
  }
}
