package dev.snowtag.core.types;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A staged file, as a function or a procedure reads it inside Snowflake. */
public class SnowflakeFile {
  private final @Nullable HandlerRuntime file;

  /** For a test's double, which overrides the methods. */
  public SnowflakeFile() {
    this(null);
  }

  private SnowflakeFile(@Nullable HandlerRuntime file) {
    this.file = file;
  }

  /** Opens a URL from {@code BUILD_SCOPED_FILE_URL}, which shows that the caller may read it. */
  public static SnowflakeFile newInstance(String scopedUrl) {
    return new SnowflakeFile(HandlerRuntime.newInstance("SnowflakeFile", scopedUrl));
  }

  /** Without a scoped URL, it opens any file that the routine's owner may read. */
  public static SnowflakeFile newInstance(String url, boolean requireScopedUrl) {
    return new SnowflakeFile(HandlerRuntime.newInstance("SnowflakeFile", url, requireScopedUrl));
  }

  /** The same as {@code newInstance(url, false)}. */
  public static SnowflakeFile newInstanceFromOwnerFileUrl(String url) {
    return newInstance(url, false);
  }

  /** The content. Each call gives the same stream. */
  public InputStream getInputStream() {
    return (InputStream) requireNonNull(HandlerRuntime.required(file).call("getInputStream"));
  }

  /** The size in bytes, if the storage tells it. */
  public @Nullable Long getSize() {
    return (Long) HandlerRuntime.required(file).call("getSize");
  }
}
