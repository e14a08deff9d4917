package capuchin.link;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Unpacks, once, the files that a phone has in its system partition. */
public final class SystemImage {
  private static final Pattern CHANGE = Pattern.compile("<compat-change ((?:\\w+=\"[^\"]*\" ?)+)");

  private SystemImage() {}

  /** Arguments: {@code FRAMEWORK_JAR FONTS_JAR CONSCRYPT_JAR OUT_FOLDER}. */
  public static void main(String[] args) throws IOException, GeneralSecurityException {
    Path out = Path.of(args[3]);
    try (ZipFile framework = new ZipFile(args[0]);
        ZipFile fonts = new ZipFile(args[1]);
        ZipFile conscrypt = new ZipFile(args[2])) {
      String machine = System.getProperty("os.arch").replace("amd64", "x86_64");
      unpack(framework, "native/linux/" + machine + "/", out.resolve("lib"));
      String crypto =
          "META-INF/native/libconscrypt_openjdk_jni-linux-"
              + machine.replace("aarch64", "aarch_64")
              + ".so";
      try (InputStream in = conscrypt.getInputStream(conscrypt.getEntry(crypto))) {
        Files.copy(in, out.resolve("lib/libjavacrypto.so"));
      }
      writeAuthorities(out.resolve("cacerts"));
      unpack(framework, "icu/", out.resolve("icu"));
      unpack(framework, "hyphen-data/", out.resolve("hyphen-data"));
      unpack(fonts, "fonts/", out.resolve("fonts"));
      ClassSource source = new ClassSource(framework);
      writeResources(source, out.resolve("framework-res.apk"));
      Files.writeString(out.resolve("api-level"), String.valueOf(source.apiLevel()));
      Files.write(out.resolve("compat-changes.txt"), compatChanges(source));
    }
  }

  private static void unpack(ZipFile zip, String folder, Path out) throws IOException {
    Files.createDirectories(out);
    for (ZipEntry entry : zip.stream().filter(e -> e.getName().startsWith(folder)).toList()) {
      if (!entry.isDirectory()) {
        try (InputStream in = zip.getInputStream(entry)) {
          Path file = out.resolve(Path.of(entry.getName()).getFileName());
          Files.copy(in, file, StandardCopyOption.REPLACE_EXISTING);
        }
      }
    }
  }

  /** Those that the JDK trusts. Android names each by a hash of its subject, and a number. */
  private static void writeAuthorities(Path out) throws IOException, GeneralSecurityException {
    Files.createDirectories(out);
    TrustManagerFactory jdk = TrustManagerFactory.getInstance("PKIX");
    jdk.init((KeyStore) null);
    for (X509Certificate authority :
        ((X509TrustManager) jdk.getTrustManagers()[0]).getAcceptedIssuers()) {
      byte[] digest =
          MessageDigest.getInstance("MD5").digest(authority.getSubjectX500Principal().getEncoded());
      String hash =
          HexFormat.of()
              .toHexDigits(ByteBuffer.wrap(digest).order(ByteOrder.LITTLE_ENDIAN).getInt());
      int number = 0;
      while (Files.exists(out.resolve(hash + "." + number))) {
        number++;
      }
      Files.write(out.resolve(hash + "." + number), authority.getEncoded());
    }
  }

  private static void writeResources(ClassSource source, Path apk) throws IOException {
    List<String> names =
        source
            .entries()
            .filter(name -> name.matches("AndroidManifest.xml|resources.arsc|(res|assets)/.*"))
            .toList();
    try (JarWriter out = new JarWriter(apk)) {
      out.addAll(names, source::entry);
    }
  }

  /** Lines of a behaviour change's id and the first target SDK for which it is on. */
  private static SortedSet<String> compatChanges(ClassSource source) {
    SortedSet<String> lines = new TreeSet<>();
    for (String name : source.entries().filter(n -> n.endsWith("_compat_config.xml")).toList()) {
      Matcher change = CHANGE.matcher(new String(source.entry(name), StandardCharsets.UTF_8));
      while (change.find()) {
        String attributes = change.group(1);
        long since =
            attributes.contains("disabled=\"true\"")
                ? Integer.MAX_VALUE
                : Math.max(
                    number(attributes, "enableSinceTargetSdk"),
                    number(attributes, "enableAfterTargetSdk") + 1);
        lines.add(number(attributes, "id") + " " + since);
      }
    }
    return lines;
  }

  private static long number(String attributes, String name) {
    Matcher value = Pattern.compile("\\b" + name + "=\"(\\d+)\"").matcher(attributes);
    return value.find() ? Long.parseLong(value.group(1)) : 0;
  }
}
