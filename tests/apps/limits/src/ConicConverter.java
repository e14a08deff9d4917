package androidx.graphics.path;

/** Declares what AndroidX's class of this name does. */
public final class ConicConverter {
  public native int internalConicToQuadratics(
      float[] conic, int offset, float[] quadratics, float weight, float tolerance);
}
