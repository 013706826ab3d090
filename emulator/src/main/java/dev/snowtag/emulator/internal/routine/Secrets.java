package dev.snowtag.emulator.internal.routine;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.sql.catalog.Kept;
import dev.snowtag.emulator.internal.sql.catalog.KeptObjects;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** An account's secrets, as a handler reads them. */
record Secrets(KeptObjects kept) {
  /** The other types get their values from a server outside. */
  private static final Map<String, List<String>> NEEDED =
      Map.of(
          "GENERIC_STRING",
          List.of("TYPE", "SECRET_STRING"),
          "PASSWORD",
          List.of("TYPE", "USERNAME", "PASSWORD"));

  /** Its TYPE and values, by the names that CREATE SECRET has for them. */
  Map<String, String> propertiesOf(ObjectName name) {
    Kept secret = kept.require(ObjectKind.SECRET, name);
    List<String> needed = NEEDED.get(requireNonNullElse(secret.option("TYPE"), ""));
    if (needed == null) {
      throw SqlError.unsupported("a secret whose TYPE is neither GENERIC_STRING nor PASSWORD");
    }
    return needed.stream()
        .collect(Collectors.toMap(it -> it, it -> requireNonNullElse(secret.option(it), "")));
  }
}
