package dev.snowtag.cli.doctor;

import dev.snowtag.cli.output.Secrets;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One line of the doctor's answer.
 *
 * @param details what it lists below that line
 * @param assumed for an open question, what Snowtag takes the answer to be
 */
public record Check(
    String name,
    Status status,
    String found,
    List<String> details,
    @Nullable String assumed,
    @Nullable String remedy) {

  /** How a check ended. */
  public enum Status {
    OK,
    /** Snowtag works, but a person should read the remedy. */
    WARNING,
    FAILED,
    /** The check could not be made. */
    UNKNOWN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Check ok(String name, String found) {
    return new Check(name, Status.OK, found, List.of(), null, null);
  }

  static Check warning(String name, String found, String remedy) {
    return new Check(name, Status.WARNING, found, List.of(), null, remedy);
  }

  static Check failed(String name, String found, String remedy) {
    return new Check(name, Status.FAILED, found, List.of(), null, remedy);
  }

  static Check unknown(String name, String found, String remedy) {
    return new Check(name, Status.UNKNOWN, found, List.of(), null, remedy);
  }

  Check listing(List<String> lines) {
    return new Check(name, status, found, lines, assumed, remedy);
  }

  Check hiding(Secrets secrets) {
    List<String> lines = details.stream().map(secrets::hide).toList();
    return new Check(name, status, secrets.hide(found), lines, assumed, remedy);
  }

  Check assuming(String assumption) {
    return new Check(name, status, found, details, assumption, remedy);
  }
}
