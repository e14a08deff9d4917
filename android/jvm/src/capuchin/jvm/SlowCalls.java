package capuchin.jvm;

import java.security.DigestException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.KeySpec;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.PBEKeySpec;

/**
 * Gives virtual time to the calls of Java's library that outlast a frame on every phone, alone or
 * in the loops that they are used in. Their own loops do not tick.
 *
 * <p>Quicker calls stay free. Android's code on the main thread takes no time either, so a price on
 * them would lose races for a background thread that it always wins on a phone.
 */
public final class SlowCalls {
  private static final int DERIVATION_ROUNDS_PER_MILLI = 400;

  /** A longer wait would pass for a quiet app, and the next event would not await its end. */
  private static final int LONGEST_MILLIS = 1000;

  private static final int RSA_KEY_MILLIS = 100;
  private static final int DIGEST_WORK = 200;
  private static final int MAC_WORK = 2 * DIGEST_WORK;

  private SlowCalls() {}

  public static SecretKey generateSecret(SecretKeyFactory factory, KeySpec spec)
      throws InvalidKeySpecException {
    SecretKey key = factory.generateSecret(spec);
    if (spec instanceof PBEKeySpec password) {
      take(password.getIterationCount() / DERIVATION_ROUNDS_PER_MILLI);
    }
    return key;
  }

  public static KeyPair generateKeyPair(KeyPairGenerator generator) {
    KeyPair pair = generator.generateKeyPair();
    if ("RSA".equalsIgnoreCase(generator.getAlgorithm())) {
      take(RSA_KEY_MILLIS);
    }
    return pair;
  }

  public static byte[] digest(MessageDigest digest) {
    Work.owe(DIGEST_WORK);
    return digest.digest();
  }

  public static byte[] digest(MessageDigest digest, byte[] input) {
    Work.owe(DIGEST_WORK);
    return digest.digest(input);
  }

  public static int digest(MessageDigest digest, byte[] output, int offset, int length)
      throws DigestException {
    Work.owe(DIGEST_WORK);
    return digest.digest(output, offset, length);
  }

  public static byte[] doFinal(Mac mac) {
    Work.owe(MAC_WORK);
    return mac.doFinal();
  }

  public static byte[] doFinal(Mac mac, byte[] input) {
    Work.owe(MAC_WORK);
    return mac.doFinal(input);
  }

  public static void doFinal(Mac mac, byte[] output, int offset) throws ShortBufferException {
    Work.owe(MAC_WORK);
    mac.doFinal(output, offset);
  }

  /** The other threads go on meanwhile, as on a phone's other cores. */
  private static void take(int millis) {
    AppThread self = AppThread.current();
    if (millis == 0 || self == null) {
      return;
    }
    Waits.pause(Math.min(millis, LONGEST_MILLIS) - 1);
    // The main thread puts off frames while it has no message, but one must come before the result.
    self.scheduler.wakeMainIfParked();
    Waits.pause(1);
  }
}
