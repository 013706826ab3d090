package dev.snowtag.cli.report;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A number for each row, which the page reads as a {@code Float64Array}. NaN is unknown. */
final class NumberColumn {
  private double[] numbers = new double[0];

  void set(int row, @Nullable Number number) {
    if (number != null) {
      if (row >= numbers.length) {
        int known = numbers.length;
        numbers = Arrays.copyOf(numbers, 2 * row + 1);
        Arrays.fill(numbers, known, numbers.length, Double.NaN);
      }
      numbers[row] = number.doubleValue();
    }
  }

  double get(int row) {
    return row < numbers.length ? numbers[row] : Double.NaN;
  }

  void add(int row, double amount) {
    set(row, Double.isNaN(get(row)) ? amount : get(row) + amount);
  }

  /** Row {@code i} becomes what row {@code order[i]} was. */
  void reorder(int[] order) {
    numbers = Arrays.stream(order).mapToDouble(this::get).toArray();
  }

  void write(Blocks blocks, String name, int rows) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(rows * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int row = 0; row < rows; row++) {
      bytes.putDouble(get(row));
    }
    blocks.bytes(name, bytes.array());
  }
}
