package capuchin.runtime.web;

import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Picture;
import android.graphics.Rect;
import android.os.Bundle;
import android.os.CancellationSignal;
import android.os.Handler;
import android.os.Message;
import android.os.ParcelFileDescriptor;
import android.print.PageRange;
import android.print.PrintAttributes;
import android.print.PrintDocumentAdapter;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.View;
import android.view.ViewGroup;
import android.webkit.JavascriptInterface;
import android.webkit.ValueCallback;
import android.webkit.WebMessage;
import android.webkit.WebMessagePort;
import android.webkit.WebSettings;
import android.webkit.WebView;
import android.webkit.WebViewProvider;
import capuchin.jvm.limits.Gaps;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import java.util.Arrays;

/**
 * One WebView's page: blank, and without scripts. The public methods are those of {@code
 * WebViewProvider} and its delegates.
 */
final class Page {
  private final WebView view;
  private final WebView.PrivateAccess access;
  private final Navigation navigation;
  private final WebSettings settings;
  private final WebViewProvider.ViewDelegate viewing;
  private final WebViewProvider.ScrollDelegate scrolling;
  private WebView.FindListener finder;
  private int background = Color.WHITE;
  private boolean paused;

  Page(WebView view, WebView.PrivateAccess access, Navigation navigation) {
    this.view = view;
    this.access = access;
    this.navigation = navigation;
    settings = new Settings(view.getContext());
    viewing = Delegates.of(WebViewProvider.ViewDelegate.class, this);
    scrolling = Delegates.of(WebViewProvider.ScrollDelegate.class, this);
  }

  private void later(Runnable callback) {
    Handler.getMain()
        .post(
            () -> {
              if (!navigation.isDestroyed()) {
                callback.run();
              }
            });
  }

  public WebSettings getSettings() {
    return settings;
  }

  public WebViewProvider.ViewDelegate getViewDelegate() {
    return viewing;
  }

  public WebViewProvider.ScrollDelegate getScrollDelegate() {
    return scrolling;
  }

  /** The script does not run, so a failure to read its result is not the app's. */
  public void evaluateJavaScript(String script, ValueCallback<String> callback) {
    Limits.record(LimitKind.WEB_CONTENT);
    if (callback != null) {
      later(
          () -> {
            try {
              callback.onReceiveValue("null");
            } catch (RuntimeException e) {
              throw Limits.mark(e, LimitKind.WEB_CONTENT);
            }
          });
    }
  }

  public void addJavascriptInterface(Object bridge, String name) {
    if (bridge != null) {
      Limits.silence(
          LimitKind.WEB_CONTENT,
          Arrays.stream(bridge.getClass().getMethods())
              .filter(method -> method.isAnnotationPresent(JavascriptInterface.class))
              .map(method -> new Gaps.Callback(bridge.getClass(), method.getName()))
              .toList());
    }
  }

  public void saveWebArchive(String name, boolean chooseName, ValueCallback<String> done) {
    Limits.record(LimitKind.WEB_CONTENT);
    WebEngine.answer(done, null);
  }

  public void insertVisualStateCallback(long id, WebView.VisualStateCallback callback) {
    later(() -> callback.onComplete(id));
  }

  public void setFindListener(WebView.FindListener listener) {
    finder = listener;
  }

  public void findAllAsync(String text) {
    WebView.FindListener listener = finder;
    if (listener != null) {
      later(() -> listener.onFindResultReceived(0, 0, true));
    }
  }

  public WebView.HitTestResult getHitTestResult() {
    return new WebView.HitTestResult();
  }

  public void requestFocusNodeHref(Message reply) {
    if (reply != null) {
      reply.sendToTarget();
    }
  }

  public void requestImageRef(Message reply) {
    reply.sendToTarget();
  }

  public void documentHasImages(Message reply) {
    reply.arg1 = 0;
    reply.sendToTarget();
  }

  public WebMessagePort[] createWebMessageChannel() {
    return new WebMessagePort[] {new Port(), new Port()};
  }

  public PrintDocumentAdapter createPrintDocumentAdapter(String name) {
    return new Printer();
  }

  public Picture capturePicture() {
    Picture picture = new Picture();
    onDraw(picture.beginRecording(Math.max(view.getWidth(), 1), Math.max(view.getHeight(), 1)));
    picture.endRecording();
    return picture;
  }

  public float getScale() {
    return view.getResources().getDisplayMetrics().density;
  }

  public int getContentWidth() {
    return (int) (view.getWidth() / getScale());
  }

  public int getContentHeight() {
    return (int) (view.getHeight() / getScale());
  }

  public void onPause() {
    paused = true;
  }

  public void onResume() {
    paused = false;
  }

  public boolean isPaused() {
    return paused;
  }

  public void setBackgroundColor(int color) {
    background = color;
  }

  public void onDraw(Canvas canvas) {
    canvas.drawColor(background);
  }

  public boolean onTouchEvent(MotionEvent event) {
    return true;
  }

  public void setLayoutParams(ViewGroup.LayoutParams params) {
    access.super_setLayoutParams(params);
  }

  public boolean setFrame(int left, int top, int right, int bottom) {
    return access.super_setFrame(left, top, right, bottom);
  }

  public boolean performLongClick() {
    return access.super_performLongClick();
  }

  public boolean performAccessibilityAction(int action, Bundle arguments) {
    return access.super_performAccessibilityAction(action, arguments);
  }

  public boolean dispatchKeyEvent(KeyEvent event) {
    return access.super_dispatchKeyEvent(event);
  }

  public boolean requestFocus(int direction, Rect previous) {
    return access.super_requestFocus(direction, previous);
  }

  public Handler getHandler(Handler original) {
    return original;
  }

  public View findFocus(View original) {
    return original;
  }

  public int computeHorizontalScrollRange() {
    return view.getWidth();
  }

  public int computeVerticalScrollRange() {
    return view.getHeight();
  }

  public int computeVerticalScrollExtent() {
    return view.getHeight();
  }

  /** No script listens at the other end. */
  private static final class Port extends WebMessagePort {
    @Override
    public void postMessage(WebMessage message) {
      Limits.record(LimitKind.WEB_CONTENT);
    }

    @Override
    public void close() {}

    @Override
    public void setWebMessageCallback(WebMessageCallback callback) {}

    @Override
    public void setWebMessageCallback(WebMessageCallback callback, Handler handler) {}
  }

  private static final class Printer extends PrintDocumentAdapter {
    @Override
    public void onLayout(
        PrintAttributes before,
        PrintAttributes now,
        CancellationSignal cancel,
        LayoutResultCallback callback,
        Bundle extras) {
      Limits.record(LimitKind.WEB_CONTENT);
      callback.onLayoutCancelled();
    }

    @Override
    public void onWrite(
        PageRange[] pages,
        ParcelFileDescriptor file,
        CancellationSignal cancel,
        WriteResultCallback callback) {
      callback.onWriteCancelled();
    }
  }
}
