package capuchin.runtime.shadows.content;

import android.content.Intent;
import android.os.Bundle;
import capuchin.hidden.Reflect;
import capuchin.protocol.Extra;
import capuchin.protocol.SendIntent;
import java.util.ArrayList;
import java.util.List;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** Notes the extras that a component asks for in vain. It answers as Android does. */
@Implements(Intent.class)
public final class ShadowIntent {
  private static final int MAX_NOTED = 16;
  private static final List<SendIntent> missed = new ArrayList<>();

  @RealObject private Intent intent;

  public static List<SendIntent> drainMissed() {
    List<SendIntent> all = List.copyOf(missed);
    missed.clear();
    return all;
  }

  private Bundle extrasFor(String key, String type) {
    if (key != null
        && intent.getComponent() != null
        && !intent.hasExtra(key)
        && missed.size() < MAX_NOTED) {
      missed.add(
          SendIntent.newBuilder()
              .setComponent(intent.getComponent().getClassName())
              .addExtras(Extra.newBuilder().setKey(key).setType(type))
              .build());
    }
    return Reflect.get(intent, "mExtras");
  }

  @Implementation
  public String getStringExtra(String key) {
    Bundle extras = extrasFor(key, "String");
    return extras == null ? null : extras.getString(key);
  }

  @Implementation
  public CharSequence getCharSequenceExtra(String key) {
    Bundle extras = extrasFor(key, "CharSequence");
    return extras == null ? null : extras.getCharSequence(key);
  }

  @Implementation
  public Bundle getBundleExtra(String key) {
    Bundle extras = extrasFor(key, "Bundle");
    return extras == null ? null : extras.getBundle(key);
  }

  @Implementation
  public int getIntExtra(String key, int otherwise) {
    Bundle extras = extrasFor(key, "int");
    return extras == null ? otherwise : extras.getInt(key, otherwise);
  }

  @Implementation
  public long getLongExtra(String key, long otherwise) {
    Bundle extras = extrasFor(key, "long");
    return extras == null ? otherwise : extras.getLong(key, otherwise);
  }

  @Implementation
  public boolean getBooleanExtra(String key, boolean otherwise) {
    Bundle extras = extrasFor(key, "boolean");
    return extras == null ? otherwise : extras.getBoolean(key, otherwise);
  }

  @Implementation
  public float getFloatExtra(String key, float otherwise) {
    Bundle extras = extrasFor(key, "float");
    return extras == null ? otherwise : extras.getFloat(key, otherwise);
  }

  @Implementation
  public double getDoubleExtra(String key, double otherwise) {
    Bundle extras = extrasFor(key, "double");
    return extras == null ? otherwise : extras.getDouble(key, otherwise);
  }

  @Implementation
  public String[] getStringArrayExtra(String key) {
    Bundle extras = extrasFor(key, "String[]");
    return extras == null ? null : extras.getStringArray(key);
  }

  @Implementation
  public ArrayList<String> getStringArrayListExtra(String key) {
    Bundle extras = extrasFor(key, "ArrayList<String>");
    return extras == null ? null : extras.getStringArrayList(key);
  }
}
