package dev.snowtag.core.internal.jdbc;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.HexFormat;

/** Reads the RSA key of the setting PRIVATEKEY. */
final class PrivateKeys {
  /** What PKCS #8 has before a PKCS #1 key: version 0, and the name of RSA. */
  private static final byte[] RSA_HEADER =
      HexFormat.of().parseHex("020100300d06092a864886f70d0101010500");

  private PrivateKeys() {}

  /** The text is Base64, with or without PEM's first and last line. */
  static PrivateKey read(String text) {
    try {
      byte[] key = Base64.getMimeDecoder().decode(text.replaceAll("-----[A-Z ]+-----", ""));
      // After the version, PKCS #1 has a number, where PKCS #8 has a sequence.
      boolean isPkcs1 = key.length > 7 && key[7] == 0x02;
      return KeyFactory.getInstance("RSA")
          .generatePrivate(new PKCS8EncodedKeySpec(isPkcs1 ? asPkcs8(key) : key));
    } catch (GeneralSecurityException | IllegalArgumentException unreadable) {
      throw new IllegalArgumentException(
          "PRIVATEKEY is not an unencrypted RSA key in PKCS #8 or #1, and Base64. For any other key, use"
              + " PRIVATE_KEY_FILE and PRIVATE_KEY_FILE_PWD.",
          unreadable);
    }
  }

  /** The JDK reads no PKCS #1. Each part begins with its DER tag and a length of two bytes. */
  private static byte[] asPkcs8(byte[] key) {
    int length = RSA_HEADER.length + 4 + key.length;
    return ByteBuffer.allocate(4 + length)
        .putShort((short) 0x3082)
        .putShort((short) length)
        .put(RSA_HEADER)
        .putShort((short) 0x0482)
        .putShort((short) key.length)
        .put(key)
        .array();
  }
}
