package dev.snowtag.cli.command;

import dev.snowtag.cli.checkout.Checkout;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The job's source code. */
public final class CheckoutOption {
  @Option(
      names = "--source",
      paramLabel = "DIR",
      order = 8,
      description = "A checkout of the job's code, to find each site's file, lines and owner.")
  private @Nullable Path folder;

  private @Nullable Checkout checkout;

  public Optional<Checkout> checkout() {
    if (checkout == null && folder != null) {
      checkout = Checkout.open(folder);
    }
    return Optional.ofNullable(checkout);
  }
}
