package dev.snowtag.cli.check;

import dev.snowtag.sqltext.Shape;
import dev.snowtag.sqltext.ShapePattern;
import java.util.List;
import java.util.function.Predicate;

/** How a format of the baseline tells that a query has an entry's SQL. */
interface Matching {
  Matching BY_SHAPE =
      new Matching() {
        @Override
        public List<?> keysOf(Entry entry) {
          return List.of(Shape.of(entry.sql()));
        }

        @Override
        public List<?> keysOf(Sent sent) {
          return List.of(sent.shape());
        }

        @Override
        public Predicate<Sent> patternOf(Entry entry) {
          ShapePattern pattern =
              new ShapePattern(entry.sql().replaceAll("\\.{3,}", ShapePattern.GAP));
          return sent -> pattern.fits(sent.shape());
        }
      };

  /** A query has the entry's SQL where they share a key. */
  List<?> keysOf(Entry entry);

  List<?> keysOf(Sent sent);

  /** For an entry in which {@code ...} stands for any text. */
  Predicate<Sent> patternOf(Entry entry);
}
