package capuchin.runtime.answers;

import capuchin.jvm.parsers.Hints;
import capuchin.protocol.ParseHint;
import capuchin.protocol.Schema;
import java.util.List;

/** Puts the parsers' hints into the protocol's messages. */
public final class HintMessages {
  private HintMessages() {}

  public static List<ParseHint> drain() {
    return Hints.drain().stream().map(HintMessages::messageOf).toList();
  }

  private static ParseHint messageOf(Hints.Hint hint) {
    ParseHint.Builder message =
        ParseHint.newBuilder()
            .setKind(hint.kind().ordinal())
            .setSchema(messageOf(hint.schema()))
            .setText(hint.text())
            .setOther(hint.other());
    return (hint.shape() == Hints.NO_SHAPE ? message : message.setShape(hint.shape())).build();
  }

  private static Schema messageOf(capuchin.jvm.parsers.Schema schema) {
    return Schema.newBuilder()
        .setKind(schema.kind().ordinal())
        .setKey(schema.key())
        .setName(schema.name())
        .addAllParts(schema.parts().stream().map(HintMessages::messageOf).toList())
        .setNullable(schema.nullable())
        .setIsOptional(schema.optional())
        .addAllChoices(schema.choices())
        .setFormat(schema.format())
        .build();
  }
}
