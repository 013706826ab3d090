package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The topic of a record, or the topics of a batch: {@code kafka orders}. */
final class SpringKafka implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    Foreign records = call.argument(0);
    if (records.has("topic")) {
      return "kafka " + records.call("topic").text();
    }
    Set<String> topics = new TreeSet<>();
    for (Object partition : (Set<?>) Objects.requireNonNull(records.call("partitions").value())) {
      topics.add(Foreign.of(partition).call("topic").text());
    }
    return "kafka " + String.join(",", topics);
  }
}
