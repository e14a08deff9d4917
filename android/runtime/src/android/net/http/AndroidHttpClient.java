package android.net.http;

import android.content.ContentResolver;
import android.content.Context;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.http.Header;
import org.apache.http.HttpEntity;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequest;
import org.apache.http.HttpResponse;
import org.apache.http.client.HttpClient;
import org.apache.http.client.ResponseHandler;
import org.apache.http.client.methods.HttpUriRequest;
import org.apache.http.client.params.HttpClientParams;
import org.apache.http.conn.ClientConnectionManager;
import org.apache.http.conn.scheme.PlainSocketFactory;
import org.apache.http.conn.scheme.Scheme;
import org.apache.http.conn.scheme.SchemeRegistry;
import org.apache.http.conn.ssl.SSLSocketFactory;
import org.apache.http.entity.AbstractHttpEntity;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.impl.client.DefaultHttpClient;
import org.apache.http.impl.conn.tsccm.ThreadSafeClientConnManager;
import org.apache.http.impl.cookie.DateParseException;
import org.apache.http.impl.cookie.DateUtils;
import org.apache.http.params.BasicHttpParams;
import org.apache.http.params.HttpParams;
import org.apache.http.params.HttpProtocolParams;
import org.apache.http.protocol.HttpContext;

/** The class of that name in org.apache.http.legacy, which the framework's jar does not hold. */
@SuppressWarnings("deprecation")
public final class AndroidHttpClient implements HttpClient {
  public static final long DEFAULT_SYNC_MIN_GZIP_BYTES = 256;

  private final HttpClient client;

  private AndroidHttpClient(String userAgent) {
    HttpParams params = new BasicHttpParams();
    HttpClientParams.setRedirecting(params, false);
    HttpProtocolParams.setUserAgent(params, userAgent);
    SchemeRegistry schemes = new SchemeRegistry();
    schemes.register(new Scheme("http", PlainSocketFactory.getSocketFactory(), 80));
    schemes.register(new Scheme("https", SSLSocketFactory.getSocketFactory(), 443));
    client = new DefaultHttpClient(new ThreadSafeClientConnManager(params, schemes), params);
  }

  public static AndroidHttpClient newInstance(String userAgent) {
    return new AndroidHttpClient(userAgent);
  }

  public static AndroidHttpClient newInstance(String userAgent, Context context) {
    return new AndroidHttpClient(userAgent);
  }

  public static void modifyRequestToAcceptGzipResponse(HttpRequest request) {
    request.addHeader("Accept-Encoding", "gzip");
  }

  public static InputStream getUngzippedContent(HttpEntity entity) throws IOException {
    InputStream content = entity.getContent();
    Header encoding = entity.getContentEncoding();
    boolean isZipped = encoding != null && String.valueOf(encoding.getValue()).contains("gzip");
    return content != null && isZipped ? new GZIPInputStream(content) : content;
  }

  public static long getMinGzipSize(ContentResolver resolver) {
    return DEFAULT_SYNC_MIN_GZIP_BYTES;
  }

  public static AbstractHttpEntity getCompressedEntity(byte[] data, ContentResolver resolver)
      throws IOException {
    if (data.length < getMinGzipSize(resolver)) {
      return new ByteArrayEntity(data);
    }
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write(data);
    }
    AbstractHttpEntity entity = new ByteArrayEntity(zipped.toByteArray());
    entity.setContentEncoding("gzip");
    return entity;
  }

  public static long parseDate(String date) {
    try {
      return DateUtils.parseDate(date).getTime();
    } catch (DateParseException e) {
      throw new IllegalArgumentException(date, e);
    }
  }

  /** Requests are not logged here. */
  public void enableCurlLogging(String tag, int level) {}

  public void disableCurlLogging() {}

  public void close() {
    getConnectionManager().shutdown();
  }

  @Override
  public HttpParams getParams() {
    return client.getParams();
  }

  @Override
  public ClientConnectionManager getConnectionManager() {
    return client.getConnectionManager();
  }

  @Override
  public HttpResponse execute(HttpUriRequest request) throws IOException {
    return client.execute(request);
  }

  @Override
  public HttpResponse execute(HttpUriRequest request, HttpContext context) throws IOException {
    return client.execute(request, context);
  }

  @Override
  public <T> T execute(HttpUriRequest request, ResponseHandler<? extends T> handler)
      throws IOException {
    return client.execute(request, handler);
  }

  @Override
  public <T> T execute(
      HttpUriRequest request, ResponseHandler<? extends T> handler, HttpContext context)
      throws IOException {
    return client.execute(request, handler, context);
  }

  @Override
  public HttpResponse execute(HttpHost target, HttpRequest request) throws IOException {
    return client.execute(target, request);
  }

  @Override
  public HttpResponse execute(HttpHost target, HttpRequest request, HttpContext context)
      throws IOException {
    return client.execute(target, request, context);
  }

  @Override
  public <T> T execute(HttpHost target, HttpRequest request, ResponseHandler<? extends T> handler)
      throws IOException {
    return client.execute(target, request, handler);
  }

  @Override
  public <T> T execute(
      HttpHost target,
      HttpRequest request,
      ResponseHandler<? extends T> handler,
      HttpContext context)
      throws IOException {
    return client.execute(target, request, handler, context);
  }
}
