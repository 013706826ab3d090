package dev.snowtag.emulator.internal.routine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Logins;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Arguments;
import dev.snowtag.emulator.internal.sql.functions.Functions;
import dev.snowtag.emulator.internal.sql.types.Value;
import dev.snowtag.emulator.internal.stage.Stage;
import dev.snowtag.emulator.internal.stage.StageLocation;
import java.net.URL;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The URLs of BUILD_SCOPED_FILE_URL. Only handlers can open them, and they do not expire. */
final class ScopedUrls {
  private static final Pattern URL =
      Pattern.compile("https://[^/]+/api/files/(\\w+)/((?:\\p{XDigit}{2})*+)");

  private final Map<Stage, String> keys = new ConcurrentHashMap<>();

  Value build(List<Value> arguments, Execution execution) {
    Arguments call = new Arguments("BUILD_SCOPED_FILE_URL", arguments);
    call.requireCount(2, 3);
    StageLocation location = execution.stage(call.text(0));
    if (!location.path().isEmpty()) {
      throw SqlError.invalidValue("stage_name", call.text(0));
    }
    String key = keys.computeIfAbsent(location.stage(), unused -> Logins.newSecret());
    String start = "https://" + execution.account().address() + "/api/files/" + key + "/";
    return Functions.call("CONCAT", Value.of(start), Functions.call("HEX_ENCODE", call.get(1)));
  }

  /** Null for any text but a URL that was built here. */
  @Nullable StageLocation find(String url) {
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      return null;
    }
    String path =
        new String(HexFormat.of().parseHex(parts.group(2)), UTF_8).replaceFirst("^/+", "");
    return keys.entrySet().stream()
        .filter(it -> it.getValue().equals(parts.group(1)))
        .map(it -> new StageLocation(it.getKey(), path))
        .findAny()
        .orElse(null);
  }
}
