package dev.snowtag.tags.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class LastTagTest {
  private static final List<TagFormat> FORMATS =
      List.of(
          new JsonFormat(),
          new TextFormat("{trace_id}{trace_id} {label.team} {span_id}{trace_id}", Set.of()));

  @Property(seed = "1", tries = 200)
  void aTagThatIsReusedIsTheOneThatTheFormatWouldWrite(
      @ForAll long seed, @ForAll @IntRange(min = 1800, max = 2000) int longLabel) {
    Random random = new Random(seed);
    TagFormat format = FORMATS.get(random.nextInt(2));
    String usual = random.nextBoolean() ? "é".repeat(longLabel / 2) : "0".repeat(32);
    LastTag last = new LastTag();
    for (int i = 0; i < 20; i++) {
      Map<String, String> values = new LinkedHashMap<>(Map.of(Keys.RUN, "r"));
      values.put(Keys.CALLER, "a.B.c");
      if (random.nextInt(8) > 0) {
        values.put(Keys.TRACE_ID, "%032x".formatted(random.nextInt(3)));
        values.put(Keys.SPAN_ID, "%016x".formatted(random.nextLong()));
      }
      values.put("team", random.nextInt(8) > 0 ? usual : "other");
      PriorTag prior = PriorTag.of(random.nextInt(8) > 0 ? "" : "{\"trace_id\":1}");
      assertThat(last.render(format, values, prior)).isEqualTo(format.render(values, prior));
    }
  }
}
