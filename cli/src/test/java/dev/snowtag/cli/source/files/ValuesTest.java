package dev.snowtag.cli.source.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class ValuesTest {
  private static final List<String> PATTERNS =
      List.of(
          "uuuu-MM-dd HH:mm:ss.SSS Z",
          "uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSSXXX",
          "uuuu/M/d H:mm:ss,SSS xxx",
          "d/M/uuuu h:mm:ss.SSS a xx",
          "EEE, d MMM uuuu HH:mm:ss.SSS Z");

  @Property(tries = 300, seed = "1")
  void aTimestampReadsBackInAnySpellingAndOffset(
      @ForAll @LongRange(min = 1_000_000_000_000L, max = 4_000_000_000_000L) long millis,
      @ForAll @IntRange(min = -48, max = 56) int quarterHours) {
    Timestamps timestamps = new Timestamps(ZoneId.of("Asia/Tokyo"), DateOrder.DMY);
    for (String pattern : PATTERNS) {
      String text =
          DateTimeFormatter.ofPattern(pattern, Locale.US)
              .format(
                  Instant.ofEpochMilli(millis)
                      .atZone(ZoneOffset.ofTotalSeconds(quarterHours * 900)));

      assertThat(timestamps.epochMillis(text)).as(text).isEqualTo(millis);
    }
  }

  @Property(tries = 300, seed = "1")
  void aCountReadsBackWithAnyCountrysGrouping(@ForAll @LongRange(min = 0) long count) {
    for (String country : List.of("en-US", "de-DE", "fr-FR", "de-CH")) {
      String text = String.format(Locale.forLanguageTag(country), "%,d", count);

      assertThat(new Numbers(';', null).count(text)).as(text).isEqualTo(count);
    }
  }
}
