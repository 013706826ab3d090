package dev.snowtag.cli.checkout;

import dev.snowtag.cli.checkout.Checkout.Location;
import dev.snowtag.sqltext.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the one place in a checkout's SQL files that has a shape. */
final class SqlIndex {
  private record Place(String path, SqlStatement statement) {}

  private record Question(Shape shape, @Nullable String method) {}

  private final Map<Shape, List<Place>> byShape = new HashMap<>();
  private final List<Place> withGaps = new ArrayList<>();
  private final Map<Question, Optional<Location>> answers = new HashMap<>();

  void add(String path, String text) {
    SqlStatement previous = null;
    for (SqlStatement statement : SqlFile.read(path, text)) {
      // A run of INSERTs that differ only in their values is one place.
      if (previous == null || !statement.continues(previous)) {
        Place place = new Place(path, statement);
        for (Shape shape : statement.shapes()) {
          byShape.computeIfAbsent(shape, unused -> new ArrayList<>()).add(place);
        }
        if (statement.hasGaps()) {
          withGaps.add(place);
        }
      }
      previous = statement;
    }
  }

  Optional<Location> find(Shape shape, @Nullable String method) {
    return answers.computeIfAbsent(new Question(shape, method), unused -> search(shape, method));
  }

  /** A mapper's own method settles it. Else a statement with no gap beats those that have one. */
  private Optional<Location> search(Shape shape, @Nullable String method) {
    Set<String> words = SqlStatement.wordsIn(shape.text());
    List<Place> exact = byShape.getOrDefault(shape, List.of());
    List<Place> all = new ArrayList<>(exact);
    withGaps.stream()
        .filter(it -> it.statement.fitsWithGaps(shape, words, method) && !exact.contains(it))
        .forEach(all::add);
    List<Place> own = all.stream().filter(it -> it.statement.isSentBy(method)).toList();
    List<Place> found = !own.isEmpty() ? own : !exact.isEmpty() ? exact : all;
    return found.size() == 1
        ? Optional.of(new Location(found.get(0).path, found.get(0).statement.line()))
        : Optional.empty();
  }
}
