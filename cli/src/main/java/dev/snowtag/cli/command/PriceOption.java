package dev.snowtag.cli.command;

import dev.snowtag.cli.output.Words;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The price of a credit. */
public final class PriceOption {
  @Option(
      names = "--price",
      paramLabel = "AMOUNT",
      order = 2,
      converter = Amount.class,
      description = "What one credit costs you, such as 3.00, to show money too.")
  public @Nullable Double perCredit;

  public @Nullable Double of(@Nullable Double credits) {
    return perCredit == null || credits == null ? null : credits * perCredit;
  }

  /** The money for a part of some credits, or nothing where there is no price. */
  public String text(double total, @Nullable Double credits) {
    return perCredit == null || credits == null
        ? ""
        : Words.partOf(total * perCredit, credits * perCredit);
  }

  private static final class Amount implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      if (!text.matches("\\d{1,9}(\\.\\d+)?|\\.\\d+")) {
        throw new TypeConversionException("expected an amount such as 3.00, with no currency sign");
      }
      return Double.valueOf(text);
    }
  }
}
