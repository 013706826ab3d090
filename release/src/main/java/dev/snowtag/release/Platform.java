package dev.snowtag.release;

import java.util.Locale;
import java.util.regex.Pattern;

/** The platforms that DuckDB runs on. Each has an archive with just its own native code. */
enum Platform {
  LINUX_X86_64(Names.LINUX, Names.X86_64),
  LINUX_AARCH64(Names.LINUX, Names.AARCH64),
  MACOS_AARCH64(Names.MACOS, Names.AARCH64),
  WINDOWS_X86_64(Names.WINDOWS, Names.X86_64);

  /** How the libraries spell these in the paths of their native code. */
  private static final class Names {
    static final String NATIVE = ".*\\.(so|so_\\w+|a|dll|dylib|jnilib)";
    static final String LINUX = "(?!.*(aix|bsd|sunos|android)).*\\.so(_linux_\\w+)?";
    static final String MACOS = ".*\\.(dylib|jnilib|so_macos_\\w+)";
    static final String WINDOWS = ".*\\.(dll|so_windows_\\w+)";
    static final String X86_64 = "x86[_-]64|amd64";
    static final String AARCH64 = "aarch_?64|arm64";
  }

  private static final Pattern NATIVE = Pattern.compile(Names.NATIVE);

  private final Pattern ownCode;

  Platform(String system, String processor) {
    ownCode = Pattern.compile("(?i)(?=.*(" + processor + "))" + system);
  }

  /** Such as {@code linux-x86_64}. */
  String label() {
    return name().toLowerCase(Locale.ROOT).replaceFirst("_", "-");
  }

  /** Whether a jar's entry is anything but another platform's native code. */
  boolean needs(String entry) {
    return !NATIVE.matcher(entry).matches() || ownCode.matcher(entry).matches();
  }
}
