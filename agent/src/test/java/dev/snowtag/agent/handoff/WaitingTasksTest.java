package dev.snowtag.agent.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WaitingTasksTest {
  private final Runnable task = Thread::onSpinWait;
  private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
  private final ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, queue);
  private final WaitingTasks<Integer> waiting = new WaitingTasks<>();

  /** What each copy in the queue was handed over with. */
  private final Deque<Integer> expected = new ArrayDeque<>();

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void eachRunGetsItsOwnValueWhateverTheJobDropsFromTheQueue(long seed) {
    Random random = new Random(seed);
    for (int value = 0; value < 20_000; value++) {
      int move = random.nextInt(100);
      if (move < 40) {
        handOver(value);
      } else if (move < 50) {
        queue.add(() -> {});
      } else if (move < 55 && queue.remove(task)) {
        expected.remove();
      } else if (move == 55) {
        queue.clear();
        expected.clear();
      } else if (queue.poll() == task) {
        assertThat(waiting.take(task, pool)).isEqualTo(expected.remove());
      }
    }
  }

  @Test
  void aLongQueueThatDiscardsItsOldestKeepsStep() {
    for (int value = 0; value < 5000; value++) {
      handOver(value);
      if (value > 1000) {
        queue.remove();
        Integer own = expected.remove();
        if (value % 3 == 0) {
          assertThat(waiting.take(task, pool)).isEqualTo(own);
        }
      }
    }
  }

  @Test
  void runsThatStartAtOnceShareOutTheirValues() {
    List.of(1, 2, 3).forEach(this::handOver);
    queue.remove();
    queue.remove();
    assertThat(List.of(waiting.take(task, pool), waiting.take(task, pool)))
        .containsExactlyInAnyOrder(1, 2);
    queue.remove();
    assertThat(waiting.take(task, pool)).isEqualTo(3);
    assertThat(waiting.take(task, pool)).isNull();
  }

  private void handOver(int value) {
    waiting.add(task, pool, value);
    queue.add(task);
    waiting.accepted(task, pool);
    expected.add(value);
  }
}
