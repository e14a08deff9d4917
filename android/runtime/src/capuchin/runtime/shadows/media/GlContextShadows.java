package capuchin.runtime.shadows.media;

import android.opengl.EGL14;
import android.opengl.EGLConfig;
import android.opengl.EGLContext;
import android.opengl.EGLDisplay;
import android.opengl.EGLSurface;
import android.opengl.GLES20;
import capuchin.hidden.Reflect;
import java.util.Arrays;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/**
 * An OpenGL context without a window, which a player makes to decode video while no view is there.
 * Windows and all drawing stay a limit.
 */
public final class GlContextShadows {
  private GlContextShadows() {}

  @Implements(EGL14.class)
  public static final class ShadowEgl {
    private static final long NONE = 0;
    private static final long HANDLE = 1;

    @Implementation(methodName = "_nativeClassInit")
    public static void load() {
      EGL14.EGL_NO_CONTEXT = Reflect.construct(EGLContext.class, NONE);
      EGL14.EGL_NO_DISPLAY = Reflect.construct(EGLDisplay.class, NONE);
      EGL14.EGL_NO_SURFACE = Reflect.construct(EGLSurface.class, NONE);
    }

    @Implementation
    public static int eglGetError() {
      return EGL14.EGL_SUCCESS;
    }

    @Implementation
    public static EGLDisplay eglGetDisplay(int id) {
      return Reflect.construct(EGLDisplay.class, HANDLE);
    }

    @Implementation
    public static boolean eglInitialize(
        EGLDisplay display, int[] major, int majorAt, int[] minor, int minorAt) {
      if (major != null && minor != null) {
        major[majorAt] = 1;
        minor[minorAt] = 4;
      }
      return true;
    }

    @Implementation
    public static boolean eglChooseConfig(
        EGLDisplay display,
        int[] wanted,
        int wantedAt,
        EGLConfig[] configs,
        int configsAt,
        int room,
        int[] count,
        int countAt) {
      if (configs != null && room > 0) {
        configs[configsAt] = Reflect.construct(EGLConfig.class, HANDLE);
      }
      count[countAt] = 1;
      return true;
    }

    @Implementation
    public static EGLContext eglCreateContext(
        EGLDisplay display, EGLConfig config, EGLContext shared, int[] attributes, int at) {
      return Reflect.construct(EGLContext.class, HANDLE);
    }

    @Implementation
    public static EGLSurface eglCreatePbufferSurface(
        EGLDisplay display, EGLConfig config, int[] attributes, int at) {
      return Reflect.construct(EGLSurface.class, HANDLE);
    }

    @Implementation
    public static boolean eglMakeCurrent(
        EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context) {
      return true;
    }

    @Implementation
    public static boolean eglDestroySurface(EGLDisplay display, EGLSurface surface) {
      return true;
    }

    @Implementation
    public static boolean eglDestroyContext(EGLDisplay display, EGLContext context) {
      return true;
    }

    @Implementation
    public static boolean eglReleaseThread() {
      return true;
    }

    @Implementation
    public static boolean eglTerminate(EGLDisplay display) {
      return true;
    }
  }

  @Implements(GLES20.class)
  public static final class ShadowGles {
    @Implementation(methodName = "_nativeClassInit")
    public static void load() {}

    @Implementation
    public static int glGetError() {
      return GLES20.GL_NO_ERROR;
    }

    @Implementation
    public static void glGenTextures(int count, int[] names, int at) {
      Arrays.fill(names, at, at + count, 1);
    }

    @Implementation
    public static void glDeleteTextures(int count, int[] names, int at) {}
  }
}
