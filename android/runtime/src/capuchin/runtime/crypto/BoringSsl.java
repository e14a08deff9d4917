package capuchin.runtime.crypto;

import capuchin.hidden.Reflect;
import capuchin.jvm.AppProcess;
import java.io.IOException;
import java.math.BigInteger;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyPairGeneratorSpi;
import java.security.SecureRandom;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.ECPublicKey;
import java.security.spec.RSAKeyGenParameterSpec;
import java.util.Arrays;
import java.util.Random;
import javax.crypto.spec.OAEPParameterSpec;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERSequence;

/**
 * Stands for some of Conscrypt's native methods, by their names: those that the host's library has
 * in another form, and those that would draw on the host's randomness. That cannot be seeded, so
 * their random part is done here. {@code link/ConscryptLinker} sends the calls.
 */
public final class BoringSsl {
  private static final String CONSCRYPT = "com.android.org.conscrypt.";

  private static final int RSA_PKCS1_PADDING = 1;
  private static final int RSA_NO_PADDING = 3;
  private static final int EVP_PKEY_EC = 408;
  private static final int MAX_DIGEST_BYTES = 64;
  private static final int MIN_RSA_BITS = 512;
  private static final byte X25519_BASE_POINT = 9;

  /** Constants of the JDK's {@code RSAPadding}. */
  private static final int PAD_PKCS1 = 2;

  private static final int PAD_OAEP = 4;

  private BoringSsl() {}

  /** Loading binds the native methods, so Android's {@code clinit} has nothing left to do. */
  @SuppressWarnings("restricted")
  public static void init() {
    System.load(Providers.nativeLibrary().toString());
  }

  /**
   * On an app's thread {@code SecureRandom} follows the seed. On others it would come back here.
   */
  public static void RAND_bytes(byte[] bytes) {
    (AppProcess.isAppThread() ? new SecureRandom() : new Random()).nextBytes(bytes);
  }

  public static void X25519_keypair(byte[] publicKey, byte[] privateKey) {
    RAND_bytes(privateKey);
    byte[] base = Arrays.copyOf(new byte[] {X25519_BASE_POINT}, publicKey.length);
    call("X25519", publicKey, privateKey, base);
  }

  /** BoringSSL refuses some sizes, and makes the few others that the JDK refuses. */
  public static long RSA_generate_key_ex(int bits, byte[] exponent)
      throws GeneralSecurityException {
    if (bits < MIN_RSA_BITS) {
      return call("RSA_generate_key_ex", bits, exponent);
    }
    KeyPairGeneratorSpi jdk = create("sun.security.rsa.RSAKeyPairGenerator$Legacy");
    jdk.initialize(new RSAKeyGenParameterSpec(bits, new BigInteger(exponent)), new SecureRandom());
    return call("EVP_parse_private_key", (Object) jdk.generateKeyPair().getPrivate().getEncoded());
  }

  public static long EC_KEY_generate_key(Object group) {
    BigInteger order = new BigInteger(BoringSsl.<byte[]>call("EC_GROUP_get_order", group));
    BigInteger scalar =
        new BigInteger(order.bitLength() + Long.SIZE, new SecureRandom())
            .mod(order.subtract(BigInteger.ONE))
            .add(BigInteger.ONE);
    return call("EVP_PKEY_new_EC_KEY", group, null, scalar.toByteArray());
  }

  public static int RSA_public_encrypt(int length, byte[] in, byte[] out, Object key, int padding) {
    if (padding != RSA_PKCS1_PADDING) {
      return call("RSA_public_encrypt", length, in, out, key, padding);
    }
    return encrypt(PAD_PKCS1, null, Arrays.copyOf(in, length), out, key);
  }

  /** Only OAEP calls this, with whole arrays. */
  public static int EVP_PKEY_encrypt(
      Object context, byte[] out, int outStart, byte[] in, int inStart, int length, Object cipher)
      throws GeneralSecurityException {
    AlgorithmParameters parameters = Reflect.call(cipher, "engineGetParameters");
    return encrypt(
        PAD_OAEP,
        parameters.getParameterSpec(OAEPParameterSpec.class),
        in,
        out,
        Reflect.call(Reflect.get(cipher, "key"), "getNativeRef"));
  }

  public static byte[] EVP_DigestSignFinal(Object context, Object signature) throws IOException {
    Object key = Reflect.get(signature, "key");
    if (BoringSsl.<Integer>call("EVP_PKEY_type", Reflect.<Object>call(key, "getNativeRef"))
            != EVP_PKEY_EC
        || Reflect.<Boolean>call(key, "isWrapped")) {
      return call("EVP_DigestSignFinal", context);
    }
    byte[] digest = new byte[MAX_DIGEST_BYTES];
    int length = call("EVP_DigestFinal_ex", context, digest, 0);
    return signDigest(Arrays.copyOf(digest, length), key);
  }

  public static int ECDSA_sign(byte[] digest, byte[] out, Object nativeKey, Object signature)
      throws IOException {
    byte[] signed = signDigest(digest, Reflect.get(signature, "key"));
    System.arraycopy(signed, 0, out, 0, signed.length);
    return signed.length;
  }

  public static int ECDSA_verify(byte[] digest, byte[] signature, Object key) {
    return ECDSA_verify(digest, digest.length, signature, key);
  }

  /** This and the next are the forms of Android 17. */
  public static int ECDSA_sign(
      byte[] digest, int length, byte[] out, Object nativeKey, Object signature)
      throws IOException {
    return ECDSA_sign(Arrays.copyOf(digest, length), out, nativeKey, signature);
  }

  public static int ECDSA_verify(byte[] digest, int length, byte[] signature, Object key) {
    return call("ECDSA_verify", digest, length, signature, key);
  }

  /** The nonce of ECDSA is a key pair on the same curve. */
  private static byte[] signDigest(byte[] digest, Object key) throws IOException {
    ECPrivateKey secret = Reflect.call(key, "getPrivateKey");
    Object group = Reflect.call(Reflect.get(secret, "group"), "getNativeRef");
    Object nonce = create(CONSCRYPT + "OpenSSLKey", EC_KEY_generate_key(group));
    BigInteger k = Reflect.<ECPrivateKey>call(nonce, "getPrivateKey").getS();
    BigInteger order = secret.getParams().getOrder();
    BigInteger r = Reflect.<ECPublicKey>call(nonce, "getPublicKey").getW().getAffineX().mod(order);
    BigInteger message =
        new BigInteger(1, digest)
            .shiftRight(Math.max(0, digest.length * Byte.SIZE - order.bitLength()));
    BigInteger s = k.modInverse(order).multiply(message.add(r.multiply(secret.getS()))).mod(order);
    return new DERSequence(new ASN1Integer[] {new ASN1Integer(r), new ASN1Integer(s)}).getEncoded();
  }

  /** Conscrypt has checked that the text fits. */
  private static int encrypt(int kind, OAEPParameterSpec oaep, byte[] in, byte[] out, Object key) {
    int size = call("RSA_size", key);
    Object padding =
        Reflect.call(
            Reflect.type("sun.security.rsa.RSAPadding"),
            "getInstance",
            kind,
            size,
            new SecureRandom(),
            oaep);
    byte[] padded = Reflect.call(padding, "pad", (Object) in);
    return call("RSA_public_encrypt", size, padded, out, key, RSA_NO_PADDING);
  }

  private static <T> T call(String method, Object... arguments) {
    return Reflect.call(Reflect.type("org.conscrypt.NativeCrypto"), method, arguments);
  }

  /** By its constructor without parameters, or the one that takes an address. */
  @SuppressWarnings("unchecked")
  private static <T> T create(String type, Long... address) {
    try {
      Class<?>[] parameters = address.length == 0 ? null : new Class<?>[] {long.class};
      return (T) Reflect.type(type).getConstructor(parameters).newInstance((Object[]) address);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot make a " + type, e);
    }
  }
}
