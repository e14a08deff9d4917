package fixture.feeds;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Scanner;

final class Http {
  static final String API = "https://api.feeds.test/";

  private Http() {}

  static HttpURLConnection open(String address) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) new URL(address).openConnection();
    connection.setReadTimeout(10_000);
    return connection;
  }

  static String get(String path) throws IOException {
    return text(open(API + path));
  }

  static String post(String path, String body) throws IOException {
    HttpURLConnection connection = open(API + path);
    connection.setDoOutput(true);
    connection.getOutputStream().write(body.getBytes(StandardCharsets.UTF_8));
    return text(connection);
  }

  static String text(HttpURLConnection connection) throws IOException {
    try (InputStream in = connection.getInputStream()) {
      Scanner whole = new Scanner(in, "UTF-8").useDelimiter("\\A");
      String text = whole.hasNext() ? whole.next() : "";
      if (whole.ioException() != null) {
        throw whole.ioException();
      }
      return text;
    }
  }
}
