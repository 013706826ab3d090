package dev.snowtag.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DictionaryTest {
  @Test
  void itNumbersRandomTextsAsAMapWouldThoughTheirHashesCollide() {
    Random random = new Random(5);
    Dictionary dictionary = new Dictionary();
    Map<String, Integer> expected = new HashMap<>();
    for (int i = 0; i < 5000; i++) {
      // "Aa" and "BB" have one hash.
      String text = (random.nextBoolean() ? "Aa" : "BB") + random.nextInt(1500);
      assertThat(dictionary.codeOf(text)).isEqualTo(expected.getOrDefault(text, 0));
      expected.putIfAbsent(text, expected.size() + 1);
      assertThat(dictionary.add(text)).isEqualTo(expected.get(text));
      assertThat(dictionary.texts().get(expected.get(text))).isEqualTo(text);
    }
    assertThat(dictionary.add(null)).isZero();
  }
}
