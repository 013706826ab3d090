package dev.snowtag.core.internal.handler;

import dev.snowtag.core.internal.values.Cells;
import dev.snowtag.core.internal.values.Conversions;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.Variant;
import dev.snowtag.core.udtf.JavaUDTF;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table function as the generated handler sees it: it applies to a row, and gets the end. */
public record TableCall(
    Invoker invoker, List<Codec> inputs, List<Output> outputs, RowValues rowValues)
    implements Function<@Nullable Object[], Stream<@Nullable Object[]>>,
        Supplier<Stream<@Nullable Object[]>>,
        Serializable {

  /** Takes the values out of a row of the API. */
  public interface RowValues extends Serializable {
    @Nullable Object[] of(Object row);
  }

  /** How to read a column from a row, and hand it on. */
  public record Output(Class<?> readAs, Codec codec) implements Serializable {
    public static Output of(DataType type) {
      Codec codec = RoutineTypes.codec(type);
      boolean json = Cells.kind(type) == Cells.Kind.JSON;
      return new Output(json ? Variant.class : codec.handlerClass(), codec);
    }
  }

  @Override
  public Stream<@Nullable Object[]> apply(@Nullable Object[] arguments) {
    return convert((Stream<?>) invoker.invoke(ScalarCall.toFunction(arguments, inputs)));
  }

  @Override
  public Stream<@Nullable Object[]> get() {
    return convert(((JavaUDTF) invoker.function()).endPartition());
  }

  private Stream<@Nullable Object[]> convert(@Nullable Stream<?> rows) {
    return rows == null ? Stream.empty() : rows.map(row -> values(rowValues.of(row)));
  }

  private @Nullable Object[] values(@Nullable Object[] row) {
    if (row.length != outputs.size()) {
      throw new IllegalArgumentException(
          "%s gave a row of %d values, but its outputSchema has %d columns."
              .formatted(invoker.function().getClass().getName(), row.length, outputs.size()));
    }
    @Nullable Object[] values = new Object[row.length];
    for (int i = 0; i < values.length; i++) {
      Object value = Conversions.read(row[i], outputs.get(i).readAs(), null, i);
      values[i] = value == null ? null : outputs.get(i).codec().toHandler(value);
    }
    return values;
  }
}
