package capuchin.runtime.intents;

import android.net.Uri;
import android.os.Bundle;
import android.os.Parcel;
import android.os.Parcelable;
import capuchin.agent.calls.Place;
import capuchin.agent.calls.SampleObjects;
import capuchin.hidden.Reflect;
import capuchin.jvm.Limits;
import capuchin.protocol.Extra;
import capuchin.system.binder.Parcels;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns the engine's description of extras into a Bundle, on a thread of the app's. */
final class Extras {
  /** The type of an extra that stands for a whole Bundle, as Base64 of its bytes. */
  static final String PARCEL = "parcel";

  private static final Map<String, Class<?>> ELEMENTS =
      Map.ofEntries(
          Map.entry("boolean", boolean.class),
          Map.entry("byte", byte.class),
          Map.entry("char", char.class),
          Map.entry("short", short.class),
          Map.entry("int", int.class),
          Map.entry("long", long.class),
          Map.entry("float", float.class),
          Map.entry("double", double.class),
          Map.entry("String", String.class),
          Map.entry("CharSequence", CharSequence.class),
          Map.entry("Parcelable", Parcelable.class));

  private final ClassLoader classes;

  Extras(ClassLoader classes) {
    this.classes = classes;
  }

  /** Empty if one of them cannot be built, which is counted as a limit. */
  Optional<Bundle> tryBundleOf(List<Extra> extras) {
    try {
      return Optional.of(bundleOf(extras));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      System.err.println("An intent was not sent, since its extras could not be built: " + e);
      Limits.record("intents whose extras could not be made up");
      return Optional.empty();
    }
  }

  @SuppressWarnings("deprecation") // Bundle.get is the one way to read a value of any type
  private Bundle bundleOf(List<Extra> extras) throws ReflectiveOperationException {
    Bundle all = new Bundle();
    for (Extra extra : extras) {
      if (extra.getType().equals(PARCEL)) {
        all.putAll(unmarshalled(extra.getValue()));
        continue;
      }
      Reflect.<Map<String, Object>>call(all, "getItemwiseMap").put(extra.getKey(), valueOf(extra));
      // An object that was made up may not get through the app's own code for parcels.
      Bundle received = Parcels.copy(all);
      received.setClassLoader(classes);
      received.get(extra.getKey());
    }
    return all;
  }

  private Bundle unmarshalled(String text) {
    byte[] bytes = Base64.getDecoder().decode(text);
    Parcel parcel = Parcel.obtain();
    try {
      parcel.unmarshall(bytes, 0, bytes.length);
      parcel.setDataPosition(0);
      return parcel.readBundle(classes);
    } finally {
      parcel.recycle();
    }
  }

  private Object valueOf(Extra extra) throws ReflectiveOperationException {
    String type = extra.getType();
    String value = extra.getValue();
    if (type.endsWith("[]") || type.startsWith("ArrayList<")) {
      return severalOf(extra);
    }
    return switch (type) {
      case "null" -> null;
      case "boolean" -> Boolean.valueOf(value);
      case "byte" -> Byte.valueOf(value);
      case "char" -> Character.valueOf((char) Integer.parseInt(value));
      case "short" -> Short.valueOf(value);
      case "int" -> Integer.valueOf(value);
      case "long" -> Long.valueOf(value);
      case "float" -> Float.valueOf(value);
      case "double" -> Double.valueOf(value);
      case "String", "CharSequence" -> value;
      case "Uri" -> Uri.parse(value);
      case "Bundle" -> bundleOf(extra.getItemsList());
      case "Parcelable" -> objectOf(extra, Parcelable.class);
      case "Serializable" -> objectOf(extra, Serializable.class);
      default -> throw new IllegalArgumentException(type);
    };
  }

  private Object severalOf(Extra extra) throws ReflectiveOperationException {
    List<Object> items = new ArrayList<>();
    for (Extra item : extra.getItemsList()) {
      items.add(valueOf(item));
    }
    if (!extra.getType().endsWith("[]")) {
      return items;
    }
    Object array = Array.newInstance(ELEMENTS.get(extra.getType().replace("[]", "")), items.size());
    for (int i = 0; i < items.size(); i++) {
      Array.set(array, i, items.get(i));
    }
    return array;
  }

  private Object objectOf(Extra extra, Class<?> kind) throws ReflectiveOperationException {
    Class<?> type =
        extra.getValue().isEmpty() ? kind : Class.forName(extra.getValue(), true, classes);
    Object object = new SampleObjects(any -> null).of(type);
    if (object == null) {
      throw new InstantiationException(type.getName());
    }
    for (Extra field : extra.getItemsList()) {
      if (!type.isEnum()) {
        Place.fieldOf(type, field.getKey()).set(object, valueOf(field));
      }
    }
    return kind.cast(object);
  }
}
