package dev.snowtag.tags.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CallPathTest {
  @Test
  void aClassHasItsPackageWhereThatDiffers() {
    assertThat(
            CallPath.write(List.of("a.Job.main:1", "a.Job.Step.run:2", ">>", "a.db.Db.update:3")))
        .isEqualTo("a.Job.main:1 > Job.Step.run:2 >> a.db.Db.update:3");
  }

  @Test
  void aClassInNoPackageIsNotTakenForOneOfThePackageBefore() {
    assertThat(CallPath.write(List.of("Job.main:1", "a.Db.tx:2", "Job.main:3", "Job.load:4")))
        .isEqualTo("Job.main:1 > a.Db.tx:2 > .Job.main:3 > Job.load:4");
  }

  @Property(seed = "1", tries = 500)
  void thePartsCanBeReadBack(@ForAll("paths") List<String> parts) {
    assertThat(CallPath.read(CallPath.write(parts))).isEqualTo(parts);
  }

  @Property(seed = "2", tries = 500)
  void aShorterPathFitsAndEndsInTheCaller(
      @ForAll("paths") List<String> parts, @ForAll @IntRange(max = 200) int room) {
    String shorter = CallPath.shorten(CallPath.write(parts), room);
    if (shorter == null) {
      assertThat(parts.size() == 1 || room < 40).isTrue();
      return;
    }
    assertThat(Utf8.length(shorter)).isLessThanOrEqualTo(room);
    List<String> kept = CallPath.read(shorter);
    assertThat(kept).containsOnlyOnce("…").endsWith(parts.get(parts.size() - 1));
    assertThat(parts).containsSubsequence(kept.stream().filter(part -> !part.equals("…")).toList());
  }

  @Provide
  Arbitrary<List<String>> paths() {
    return Arbitraries.of(
            "a.Job.run:1",
            "a.Job.In.run:2",
            "a.b.Db.->:3",
            "Top.main:4",
            "Up.Job.run",
            "a.my-ns.go!:5",
            "/v/list.jsp:6",
            "a.雪.run:7",
            ">>")
        .list()
        .ofMaxSize(30)
        .map(
            frames -> {
              List<String> parts = new ArrayList<>(List.of("a.Job.main:9"));
              frames.forEach(frame -> CallPath.extend(parts, frame));
              parts.add("a.Db.update:9");
              return parts;
            });
  }
}
