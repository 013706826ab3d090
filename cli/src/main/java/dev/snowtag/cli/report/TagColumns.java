package dev.snowtag.cli.report;

import dev.snowtag.cli.facts.TagKeys;
import dev.snowtag.cli.facts.TagReader.Tag;
import dev.snowtag.cli.report.QueryColumns.Field;
import dev.snowtag.cli.report.TextColumn.Cell;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each key and label of the tags a column. */
final class TagColumns {
  /** What a tag puts into its queries' rows, and Snowtag's own keys, which a label may hide. */
  record Cells(List<Cell> all, @Nullable String app, @Nullable String run, @Nullable String step) {}

  private static final int MAX_LABELS = 50;

  private final QueryColumns queries;
  private final Set<String> notFromTags;
  private final Set<String> labels = new LinkedHashSet<>();
  private boolean droppedLabels;

  /**
   * @param notFromTags the page's keys that no tag holds
   */
  TagColumns(QueryColumns queries, Set<String> notFromTags) {
    this.queries = queries;
    this.notFromTags = notFromTags;
  }

  /**
   * As with {@code --by}, a label takes the place of a built-in key of its name. The page cannot do
   * without the keys that no tag holds, so beside those the label gets another name.
   */
  Cells cellsOf(Tag tag) {
    List<Cell> cells = new ArrayList<>();
    cells.add(queries.field(Field.ROOT).cellOf(rootOf(tag)));
    tag.keys()
        .forEach(
            (key, value) -> {
              // The page has the path's frames as a field.
              if (!key.equals("path")) {
                cells.add(queries.key(key).cellOf(value));
              }
            });
    tag.labels()
        .forEach(
            (label, value) -> {
              String name = notFromTags.contains(label) ? label + " (label)" : label;
              if (labels.size() < MAX_LABELS) {
                labels.add(name);
              }
              if (labels.contains(name)) {
                cells.add(queries.key(name).cellOf(value));
              } else {
                droppedLabels = true;
              }
            });
    return new Cells(cells, tag.keys().get("app"), tag.keys().get("run"), tag.keys().get("step"));
  }

  /** In the order in which they were met. */
  Set<String> labels() {
    return labels;
  }

  /** What the columns leave out, a sentence each. */
  List<String> gaps() {
    return droppedLabels
        ? List.of("The tags have more than " + MAX_LABELS + " labels. The page has the first.")
        : List.of();
  }

  private static String rootOf(Tag tag) {
    String app = tag.keys().get("app");
    String text = tag.keys().get(TagKeys.TEXT_TAG);
    if (app != null || text != null) {
      return app != null ? app : "tag: " + text;
    }
    if (tag.isOurs()) {
      return "(no app)";
    }
    return tag.isForeignObject() ? "(another tool's tag)" : "(untagged)";
  }
}
