package dev.snowtag.agent.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells a repeated statement from one with new values. The key dies with the JVM, so nobody can
 * test a guess of a value against its hash.
 */
final class Fingerprints {
  private static final int NULL = -1;
  private static final int LIST = -2;

  private final byte[] key = new byte[16];
  private @Nullable MessageDigest digest;

  String of(String sql, List<@Nullable Object> binds) {
    MessageDigest sha = digest();
    sha.reset();
    sha.update(key);
    add(sha, sql);
    add(sha, binds);
    String hex = Long.toHexString(ByteBuffer.wrap(sha.digest()).getLong());
    return "0000000000000000".substring(hex.length()) + hex;
  }

  /** Lengths go in too, so that no two lists of values read the same. */
  private static void add(MessageDigest sha, @Nullable Object value) {
    if (value == null) {
      addNumber(sha, NULL);
    } else if (value instanceof List) {
      Object[] items = ((List<?>) value).toArray();
      addNumber(sha, LIST - items.length);
      for (Object item : items) {
        add(sha, item);
      }
    } else {
      byte[] bytes = value.toString().getBytes(UTF_8);
      addNumber(sha, bytes.length);
      sha.update(bytes);
    }
  }

  private static void addNumber(MessageDigest sha, int number) {
    sha.update(ByteBuffer.allocate(Integer.BYTES).putInt(number).array());
  }

  /** Made for the first query: any earlier, it would load providers that the job has yet to set. */
  private MessageDigest digest() {
    if (digest == null) {
      new SecureRandom().nextBytes(key);
      try {
        digest = MessageDigest.getInstance("SHA-256");
      } catch (NoSuchAlgorithmException requiredOfEveryJvm) {
        throw new IllegalStateException(requiredOfEveryJvm);
      }
    }
    return digest;
  }
}
