package capuchin.runtime.trace;

import capuchin.protocol.Record;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The decisions that depended on an input, each once. */
final class Path {
  /** A game decides the same with other numbers in every frame. These hold for one event. */
  private static final int MAX_DECISIONS = 300;

  private static final int MAX_AT_ONE_SITE = 64;

  private final Set<Long> decided = new HashSet<>();
  private final Map<Long, Integer> countAt = new HashMap<>();
  private final Map<Long, Integer> numbers = new HashMap<>();
  private Record.Builder record = Record.newBuilder();

  /** The term is 1 or 0, unless {@code many}. It may be null. */
  void decide(long site, boolean inApk, Term term, boolean many) {
    if (term == null || !term.isSymbolic() || decided.contains(term.hash())) {
      return;
    }
    if (record.getDecisionsCount() == MAX_DECISIONS
        || countAt.merge(site, 1, Integer::sum) > MAX_AT_ONE_SITE) {
      record.setCut(true);
      return;
    }
    decided.add(term.hash());
    int number = numberOf(term);
    record.addDecisions(
        Record.Decision.newBuilder().setSite(site).setInApk(inApk).setMany(many).setTerm(number));
  }

  void noteStore() {
    record.setStoredInput(true);
  }

  /** Those since this was last asked. */
  Record.Builder drain() {
    Record.Builder full = record;
    record = Record.newBuilder();
    numbers.clear();
    countAt.clear();
    return full;
  }

  private int numberOf(Term term) {
    Integer known = numbers.get(term.hash());
    if (known != null) {
      return known;
    }
    Record.Term.Builder message = Record.Term.newBuilder().setOperation(term.operation());
    term.operands().forEach(operand -> message.addOperands(numberOf(operand)));
    switch (term.value()) {
      case Integer value -> message.setInt32(value);
      case Long value -> message.setInt64(value);
      case Float value -> message.setFloat32(value);
      case Double value -> message.setFloat64(value);
      default -> message.setText((String) term.value());
    }
    numbers.put(term.hash(), record.getTermsCount());
    record.addTerms(message);
    return record.getTermsCount() - 1;
  }
}
