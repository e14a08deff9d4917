package capuchin.runtime.answers;

import android.util.JsonReader;
import capuchin.jvm.parsers.Hints;
import capuchin.jvm.parsers.Parsers;
import capuchin.jvm.parsers.Schema;
import capuchin.jvm.parsers.Schema.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/**
 * Notes what the app asks of an invented answer in org.json. What a getter would miss is filled in,
 * so that one pass tells many keys. The engine then takes the steps again with a whole answer.
 */
public final class JsonTrees {
  private static final int MAX_GROWN_DEPTH = 8;

  /** The place of an object: keys from a shape of the engine's. Null stands for a list's item. */
  private record Place(int shape, List<String> path) {
    Place child(String key) {
      List<String> longer = new ArrayList<>(path);
      longer.add(key);
      return new Place(shape, longer);
    }

    void tell(Schema found) {
      Schema whole = found;
      for (String key : path.reversed()) {
        whole =
            key == null
                ? Schema.of(Kind.LIST, whole)
                : Schema.of(Kind.OBJECT, whole.asField(key, false, false));
      }
      Hints.add(Hints.Kind.LOOKUP, shape, whole);
    }
  }

  private JsonTrees() {}

  /** Comes before each call of the method {@code getter}. */
  public static void asks(JSONObject object, String key, String getter) throws JSONException {
    Place place = key == null ? null : placeOf(object);
    if (place == null || key.startsWith(Parsers.MARK)) {
      return;
    }
    Kind kind = kindFor(getter);
    boolean insists = getter.startsWith("get");
    Parsers.readsKey(key);
    place.tell(
        Schema.of(Kind.OBJECT, Schema.of(kind).asField(key, getter.equals("isNull"), !insists)));
    if (insists && !suits(object.opt(key), kind) && place.path().size() < MAX_GROWN_DEPTH) {
      object.put(key, sample(kind, place.child(key)));
    }
  }

  public static void asks(JSONArray array, int index, String getter) throws JSONException {
    Place place = Hints.areWanted() && array != null ? placeOf(array.optJSONObject(index)) : null;
    Kind kind = kindFor(getter);
    if (place != null && kind != Kind.UNKNOWN && kind != Kind.OBJECT) {
      place.tell(Schema.of(kind));
      array.put(index, sample(kind, place));
    }
  }

  public static void listsKeys(JSONObject object) {
    Place place = placeOf(object);
    if (place != null) {
      place.tell(Schema.of(Kind.MAP));
    }
  }

  public static String nextName(JsonReader reader) throws IOException {
    String key = reader.nextName();
    Parsers.readsKey(key);
    return key;
  }

  private static Place placeOf(JSONObject object) {
    Object mark = Hints.areWanted() && object != null ? object.opt(Parsers.MARK) : null;
    if (mark instanceof String probe && Parsers.shapeIn(probe) != Hints.NO_SHAPE) {
      return new Place(Parsers.shapeIn(probe), List.of());
    }
    return mark instanceof Place grown ? grown : null;
  }

  private static Kind kindFor(String getter) {
    return switch (getter.replaceFirst("^(get|opt)", "")) {
      case "String" -> Kind.TEXT;
      case "Int", "Long" -> Kind.INTEGER;
      case "Double" -> Kind.NUMBER;
      case "Boolean" -> Kind.BOOLEAN;
      case "JSONArray" -> Kind.LIST;
      case "JSONObject" -> Kind.OBJECT;
      default -> Kind.UNKNOWN;
    };
  }

  private static boolean suits(Object value, Kind kind) {
    return switch (kind) {
      case INTEGER, NUMBER -> value instanceof Number || value instanceof String;
      case BOOLEAN -> value instanceof Boolean;
      case LIST -> value instanceof JSONArray;
      case OBJECT -> value instanceof JSONObject;
      default -> value != null;
    };
  }

  private static Object sample(Kind kind, Place place) throws JSONException {
    return switch (kind) {
      case INTEGER, NUMBER -> 1;
      case BOOLEAN -> true;
      case LIST -> new JSONArray().put(sample(Kind.OBJECT, place.child(null)));
      case OBJECT -> new JSONObject().put(Parsers.MARK, place);
      default -> "1";
    };
  }
}
