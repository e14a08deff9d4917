package fixture.obfuscated;

final class Ledger {
  private int sum;
  private int count;

  void add(int amount) {
    sum += amount;
    count++;
  }

  int average() {
    return share(sum, count);
  }

  private static int share(int amount, int parts) {
    return amount / parts;
  }
}
