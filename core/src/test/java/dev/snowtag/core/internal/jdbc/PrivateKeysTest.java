package dev.snowtag.core.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.util.Arrays;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class PrivateKeysTest {
  @Test
  void readsBothFormsOfOneKey() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    PrivateKey key = generator.generateKeyPair().getPrivate();
    byte[] pkcs8 = key.getEncoded();
    // PKCS #8 is 26 bytes of header, and then the key in PKCS #1.
    String pkcs1 =
        Base64.getMimeEncoder().encodeToString(Arrays.copyOfRange(pkcs8, 26, pkcs8.length));

    assertThat(PrivateKeys.read(Base64.getEncoder().encodeToString(pkcs8))).isEqualTo(key);
    assertThat(
            PrivateKeys.read(
                "-----BEGIN RSA PRIVATE KEY-----\n" + pkcs1 + "\n-----END RSA PRIVATE KEY-----\n"))
        .isEqualTo(key);
  }
}
