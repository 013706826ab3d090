package dev.snowtag.cli.command;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.checkout.Checkout.Location;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.TagKeys;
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

  /** Gives a history the keys that only a checkout knows. */
  void defineKeys(History history) {
    checkout()
        .ifPresent(
            code -> {
              history.define(
                  TagKeys.SQL_FILE,
                  origin ->
                      code.sqlFile(origin.shape(), origin.innerMethod())
                          .map(Location::toString)
                          .orElse(null));
              history.define(
                  TagKeys.OWNER,
                  origin ->
                      code.locate(origin.latestSite(), origin.shape(), origin.innerMethod())
                          .flatMap(code::owner)
                          .orElse(null));
            });
  }

  public Optional<Checkout> checkout() {
    if (checkout == null && folder != null) {
      checkout = Checkout.open(folder);
    }
    return Optional.ofNullable(checkout);
  }

  /** For an answer that needs code: without the option, the working directory has it. */
  public Checkout checkoutOrHere() {
    return checkout().orElseGet(() -> Checkout.open(Path.of(".")));
  }
}
