package capuchin.agent.calls;

import android.content.Intent;
import android.net.Uri;
import android.os.Bundle;
import android.os.Parcel;
import android.os.Parcelable;
import capuchin.hidden.HiddenConstructors;
import capuchin.protocol.Extra;
import capuchin.protocol.SendIntent;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Turns the engine's description of extras into a Bundle, on a thread of the app's. */
public final class Extras {
  /** The type of an extra that stands for a whole Bundle, as Base64 of its bytes. */
  public static final String PARCEL = "parcel";

  private static final List<Class<?>> ELEMENTS =
      Arrays.asList(
          boolean.class,
          byte.class,
          char.class,
          short.class,
          int.class,
          long.class,
          float.class,
          double.class,
          String.class,
          CharSequence.class,
          Parcelable.class);

  private final ClassLoader classes;

  public Extras(ClassLoader classes) {
    this.classes = classes;
  }

  /** The intent without its extras. */
  public static Intent bare(SendIntent described, String packageName) {
    Intent intent =
        new Intent()
            .setClassName(packageName, described.getComponent())
            .setFlags(described.getFlags());
    intent.setAction(described.getBlankAction() ? "" : orNull(described.getAction()));
    described.getCategoriesList().forEach(intent::addCategory);
    String data = orNull(described.getData());
    return intent.setDataAndType(
        data == null ? null : Uri.parse(data), orNull(described.getType()));
  }

  private static String orNull(String text) {
    return text.isEmpty() ? null : text;
  }

  /** Empty if one of them cannot be built, which is a limit of ours. */
  public Optional<Intent> addTo(Intent intent, SendIntent described) {
    try {
      return Optional.of(intent.putExtras(bundleOf(described.getExtrasList())));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      System.err.println("An intent was not sent, since its extras could not be built: " + e);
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
      HiddenConstructors.put(all, extra.getKey(), valueOf(extra));
      // An object that was made up may not get through the app's own code for parcels.
      through(parcel -> parcel.writeBundle(all)).get(extra.getKey());
    }
    return all;
  }

  private Bundle unmarshalled(String text) {
    byte[] bytes = Base64.getDecoder().decode(text);
    return through(parcel -> parcel.unmarshall(bytes, 0, bytes.length));
  }

  private Bundle through(Consumer<Parcel> write) {
    Parcel parcel = Parcel.obtain();
    try {
      write.accept(parcel);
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
    switch (type) {
      case "null":
        return null;
      case "boolean":
        return Boolean.valueOf(value);
      case "byte":
        return Byte.valueOf(value);
      case "char":
        return Character.valueOf((char) Integer.parseInt(value));
      case "short":
        return Short.valueOf(value);
      case "int":
        return Integer.valueOf(value);
      case "long":
        return Long.valueOf(value);
      case "float":
        return Float.valueOf(value);
      case "double":
        return Double.valueOf(value);
      case "String":
      case "CharSequence":
        return value;
      case "Uri":
        return Uri.parse(value);
      case "Bundle":
        return bundleOf(extra.getItemsList());
      case "Parcelable":
        return objectOf(extra, Parcelable.class);
      case "Serializable":
        return objectOf(extra, Serializable.class);
      default:
        throw new IllegalArgumentException(type);
    }
  }

  private Object severalOf(Extra extra) throws ReflectiveOperationException {
    List<Object> items = new ArrayList<>();
    for (Extra item : extra.getItemsList()) {
      items.add(valueOf(item));
    }
    if (!extra.getType().endsWith("[]")) {
      return items;
    }
    Class<?> element =
        ELEMENTS.stream()
            .filter(each -> extra.getType().equals(each.getSimpleName() + "[]"))
            .findFirst()
            .orElseThrow(() -> new ClassNotFoundException(extra.getType()));
    Object array = Array.newInstance(element, items.size());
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
        AccessPath.fieldOf(type, field.getKey()).set(object, valueOf(field));
      }
    }
    return kind.cast(object);
  }
}
