package fixture.libcore;

import static fixture.Checks.refused;
import static fixture.libcore.DataChecks.same;

import android.net.InetAddresses;
import android.net.TrafficStats;
import android.net.http.X509TrustManagerExtensions;
import android.net.ssl.SSLSockets;
import android.security.NetworkSecurityPolicy;
import android.security.keystore.KeyGenParameterSpec;
import android.security.keystore.KeyProperties;
import fixture.Bug;
import fixture.Expect;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.ConnectException;
import java.net.DatagramSocket;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URL;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Android's HTTP client and TLS. */
final class NetworkChecks {
  private static final String ALIAS = "server";

  private NetworkChecks() {}

  static void offline() throws Exception {
    HttpURLConnection secure = open("https://server.test/");
    secure.setRequestMethod("PATCH");
    refused(UnknownHostException.class, "no name is found", secure::connect);
    refused(UnknownHostException.class, "cleartext is tried", open("http://plain.test/")::connect);
    String refusal = null;
    try {
      open("http://server.test/").connect();
    } catch (IOException e) {
      refusal = e.getMessage();
    }
    same("Cleartext HTTP traffic to server.test not permitted", refusal);
    Expect.that(
        !NetworkSecurityPolicy.getInstance().isCleartextTrafficPermitted("server.test"),
        "libraries are told so too");
  }

  @SuppressWarnings("deprecation") // Old apps and Firebase still use the factory.
  static void sockets() throws Exception {
    try (Socket socket =
            android.net.SSLCertificateSocketFactory.getDefault(0, null).createSocket();
        DatagramSocket datagrams = new DatagramSocket()) {
      Expect.that(SSLSockets.isSupportedSocket((SSLSocket) socket), "a socket is Conscrypt's");
      TrafficStats.tagSocket(socket);
      TrafficStats.tagDatagramSocket(datagrams);
    }
  }

  static void trust() throws Exception {
    X509TrustManager system = (X509TrustManager) trusting(null).getTrustManagers()[0];
    X509TrustManagerExtensions checker = new X509TrustManagerExtensions(system);
    X509Certificate[] authority = {system.getAcceptedIssuers()[0]};
    KeyStore authorities = KeyStore.getInstance("AndroidCAStore");
    authorities.load(null);
    Expect.that(authorities.getCertificateAlias(authority[0]) != null, "the store has the CAs");
    X509Certificate[] own = {(X509Certificate) serverKeys().getCertificate(ALIAS)};
    refused(
        CertificateException.class,
        "a self-signed certificate is refused",
        () -> checker.checkServerTrusted(own, "ECDHE_ECDSA", "server.test"));
  }

  /** Talks to a server of its own, which only a run that allows the network can. */
  static void https() throws Exception {
    KeyStore keys = serverKeys();
    KeyManagerFactory identity = KeyManagerFactory.getInstance("X509");
    identity.init(keys, null);
    KeyStore trusted = KeyStore.getInstance("BKS");
    trusted.load(null);
    trusted.setCertificateEntry(ALIAS, keys.getCertificate(ALIAS));
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(identity.getKeyManagers(), trusting(trusted).getTrustManagers(), null);

    InetAddress loopback = InetAddress.getByName("127.0.0.1");
    Expect.that(
        InetAddresses.parseNumericAddress("127.0.0.1").equals(loopback)
            && !InetAddresses.isNumericAddress("localhost"),
        "only numbers are a numeric address");
    try (ServerSocket server = tls.getServerSocketFactory().createServerSocket(0, 1, loopback)) {
      new Thread(() -> echoRequestLines(server)).start();
      String address = "https://127.0.0.1:" + server.getLocalPort() + "/note";
      try {
        new Socket(loopback, server.getLocalPort()).close();
      } catch (ConnectException offline) {
        return;
      }
      refused(SSLHandshakeException.class, "a stranger is refused", open(address)::connect);
      HttpsURLConnection misnamed = (HttpsURLConnection) open(address);
      misnamed.setSSLSocketFactory(tls.getSocketFactory());
      refused(SSLPeerUnverifiedException.class, "so is another name", misnamed::connect);

      HttpsURLConnection patch = (HttpsURLConnection) open(address);
      patch.setSSLSocketFactory(tls.getSocketFactory());
      patch.setHostnameVerifier((host, session) -> true);
      patch.setRequestMethod("PATCH");
      patch.getOutputStream().close();
      same("PATCH /note HTTP/1.1", patch.getHeaderField("Echo"));
    }
    Bug.reach("https");
  }

  private static void echoRequestLines(ServerSocket server) {
    while (!server.isClosed()) {
      try (Socket client = server.accept()) {
        BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream()));
        String answer = "HTTP/1.1 204 Done\r\nEcho: " + in.readLine() + "\r\n\r\n";
        client.getOutputStream().write(answer.getBytes(StandardCharsets.US_ASCII));
      } catch (IOException refusedOrClosed) {
        System.out.println("The server goes on after " + refusedOrClosed);
      }
    }
  }

  private static KeyStore serverKeys() throws Exception {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC", "AndroidKeyStore");
    generator.initialize(
        new KeyGenParameterSpec.Builder(ALIAS, KeyProperties.PURPOSE_SIGN)
            .setDigests(KeyProperties.DIGEST_NONE, KeyProperties.DIGEST_SHA256)
            .build());
    generator.generateKeyPair();
    KeyStore keys = KeyStore.getInstance("AndroidKeyStore");
    keys.load(null);
    return keys;
  }

  private static TrustManagerFactory trusting(KeyStore authorities) throws Exception {
    TrustManagerFactory factory = TrustManagerFactory.getInstance("X509");
    factory.init(authorities);
    return factory;
  }

  private static HttpURLConnection open(String address) throws IOException {
    return (HttpURLConnection) new URL(address).openConnection();
  }
}
