package capuchin.jvm.parsers;

import java.util.List;

/** As engine/model/servers/schema.h describes it. */
public record Schema(
    Kind kind,
    String key,
    String name,
    List<Schema> parts,
    boolean nullable,
    boolean optional,
    List<String> choices,
    String format) {
  /** In the engine's order. */
  public enum Kind {
    UNKNOWN,
    TEXT,
    INTEGER,
    NUMBER,
    BOOLEAN,
    LIST,
    MAP,
    OBJECT
  }

  public static Schema of(Kind kind, Schema... parts) {
    return new Schema(kind, "", "", List.of(parts), false, false, List.of(), "");
  }

  static Schema object(String name, List<Schema> fields) {
    return new Schema(Kind.OBJECT, "", name, fields, false, false, List.of(), "");
  }

  static Schema text(String format, List<String> choices) {
    return new Schema(Kind.TEXT, "", "", List.of(), false, false, choices, format);
  }

  public Schema asField(String fieldKey, boolean mayBeNull, boolean mayLack) {
    return new Schema(kind, fieldKey, name, parts, mayBeNull, mayLack, choices, format);
  }
}
