package dev.snowtag.cli.facts;

import static dev.snowtag.cli.source.Sql.literal;
import static java.util.stream.Collectors.toSet;

import dev.snowtag.cli.source.Scan;
import dev.snowtag.tags.internal.format.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What a key means, in SQL. It reads a query's tag in the row {@code h}, and the tag of its parent,
 * where Snowtag wrote that, in the row {@code p}. It notes each top-level key that it reads.
 */
final class TagSql {
  /** A label may have one of these names, and then it is the label that a user means. */
  private static final Set<String> LABEL_FIRST =
      Keys.builtIn().stream().filter(key -> !Keys.isReserved(key)).collect(toSet());

  /** A procedure runs in a JVM of its own, but its work is the calling run's, and request's. */
  private static final Set<String> PARENT_FIRST = Set.of(Keys.APP, Keys.RUN, "step_id");

  /** These describe one call, and make no sense mixed. */
  private static final Set<String> NEVER_MIXED =
      Set.of(Keys.CALLER, Keys.LINE, Keys.VIA, "path", "jdbc", "library");

  private final boolean hasParents;
  private final SortedSet<String> keysRead = new TreeSet<>();
  private boolean readsWholeTag;

  TagSql(boolean hasParents) {
    this.hasParents = hasParents;
  }

  SortedSet<String> keysRead() {
    return keysRead;
  }

  boolean readsWholeTag() {
    return readsWholeTag;
  }

  /** The value, as text, of any key that a user gives. */
  String asked(String key) {
    return inherited(key, askedIn("h", key), askedIn("p", key));
  }

  /** The value that Snowtag wrote for one of its own keys. */
  String builtIn(String key) {
    return inherited(key, own("h", key), own("p", key));
  }

  /** A value in one row's tag, where ours may have moved aside for the job's. */
  String own(String row, String key) {
    return "COALESCE(" + raw(row, Keys.CLASH_PREFIX + key) + ", " + raw(row, key) + ")";
  }

  /** The query's own value, or its parent's if only the parent has a tag of Snowtag's. */
  String inForce(String own, String parents) {
    return hasParents
        ? "IFF(%s AND NOT %s, %s, %s)".formatted(isOurs("p"), isOurs("h"), parents, own)
        : own;
  }

  String isOurs(String row) {
    return "(" + raw(row, Keys.VERSION) + " IS NOT NULL)";
  }

  String whole(String row) {
    readsWholeTag = true;
    return row + ".query_tag";
  }

  String foreignJson() {
    String own =
        "IFF(%s, %s, TRY_PARSE_JSON(%s))".formatted(isOurs("h"), priorObject("h"), whole("h"));
    return "TO_JSON(" + inForce(own, priorObject("p")) + ")";
  }

  private String raw(String row, String key) {
    keysRead.add(key);
    return row + "." + Scan.tagColumn(key);
  }

  /** The job's own tag, where an agent took it for text though Snowflake reads it as an object. */
  private String priorObject(String row) {
    return "IFF(STARTSWITH(LTRIM(%1$s), '{'), TRY_PARSE_JSON(%1$s), NULL)"
        .formatted(raw(row, Keys.PRIOR));
  }

  private String inherited(String key, String own, String parents) {
    if (!hasParents || NEVER_MIXED.contains(key)) {
      return inForce(own, parents);
    }
    String first = inForce(own, "NULL");
    return PARENT_FIRST.contains(key)
        ? "COALESCE(" + parents + ", " + first + ")"
        : "COALESCE(" + first + ", " + parents + ")";
  }

  private String askedIn(String row, String key) {
    List<String> candidates = new ArrayList<>();
    if (LABEL_FIRST.contains(key)) {
      candidates.add(raw(row, key));
    }
    candidates.add(own(row, key));
    candidates.add(member(priorObject(row), List.of(key)));
    List<String> names = List.of(key.split("\\.", -1));
    if (names.size() > 1) {
      String outer = "TRY_PARSE_JSON(" + raw(row, names.get(0)) + ")";
      candidates.add(member(outer, names.subList(1, names.size())));
      candidates.add(member(priorObject(row), names));
    }
    if (key.equals(TagKeys.TEXT_TAG)) {
      String text =
          "IFF(%s, %s, NULLIF(%s, ''))".formatted(isOurs(row), raw(row, Keys.PRIOR), whole(row));
      candidates.add("IFF(IS_OBJECT(TRY_PARSE_JSON(%1$s)), NULL, %1$s)".formatted(text));
    }
    return "COALESCE(" + String.join(", ", candidates) + ")";
  }

  private static String member(String object, List<String> names) {
    return names.stream().reduce(object, (sql, name) -> "GET(" + sql + ", " + literal(name) + ")")
        + "::VARCHAR";
  }
}
