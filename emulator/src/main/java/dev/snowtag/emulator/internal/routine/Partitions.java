package dev.snowtag.emulator.internal.routine;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.snowtag.emulator.internal.engine.Query;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a table function, with a new handler for each partition. A partition comes and goes as a
 * JSON array of rows. Each row is an array of texts, of which the first is the number of the input
 * row; an output of {@code endPartition} has null there.
 */
final class Partitions implements DuckCallbacks.Callback {
  private static final int MAX_OUTPUT_CHARS = 256 << 20;

  private final JavaRoutine routine;
  private final Query query;

  Partitions(JavaRoutine routine, Query query) {
    this.routine = routine;
    this.query = query;
  }

  @Override
  public JavaRoutine routine() {
    return routine;
  }

  @Override
  public @Nullable String[] apply(List<List<@Nullable String>> partitions) {
    return partitions.stream()
        .map(arguments -> routine.guarded(() -> run(requireNonNull(arguments.get(0)))))
        .toArray(String[]::new);
  }

  private String run(String partition) throws IOException, ReflectiveOperationException {
    Handler handler = routine.handler();
    Object instance = handler.newInstance();
    StringWriter text = new StringWriter();
    try (JsonGenerator json = HandlerJson.MAPPER.createGenerator(text)) {
      json.writeStartArray();
      for (String[] input : inOrder(partition)) {
        List<@Nullable String> arguments = Arrays.asList(input).subList(1, input.length);
        write(input[0], handler.process(instance, arguments), json, text);
      }
      write(null, handler.endPartition(instance), json, text);
      json.writeEndArray();
    }
    return text.toString();
  }

  /** Sorted here, because DuckDB's ordered aggregates are slow. */
  private static String[][] inOrder(String partition) {
    String[][] rows = HandlerJson.read(partition, String[][].class);
    Arrays.sort(rows, Comparator.comparingLong(row -> Long.parseLong(row[0])));
    return rows;
  }

  private void write(
      @Nullable String inputRow, Stream<?> outputs, JsonGenerator json, StringWriter text)
      throws IOException, ReflectiveOperationException {
    try (outputs) {
      for (Iterator<?> rows = outputs.iterator(); rows.hasNext(); ) {
        Object row = rows.next();
        json.writeStartArray();
        json.writeString(inputRow);
        for (int i = 0; i < routine.definition().results().size(); i++) {
          json.writeString(routine.handler().cell(row, i));
        }
        json.writeEndArray();
        query.checkCancelled();
        if (text.getBuffer().length() > MAX_OUTPUT_CHARS) {
          throw SqlError.unsupported("more than 256 MB of output from one partition");
        }
      }
    }
  }
}
