package capuchin.runtime.programs;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** One run of a program: its words, of which the first is its name, and its surroundings. */
record Call(
    List<String> words,
    InputStream in,
    OutputStream out,
    OutputStream err,
    File directory,
    Map<String, String> environment,
    ChildProcess child) {

  /** Thrown at what a phone's program would understand, and this one does not. */
  static final class NotUnderstood extends Exception {
    private static final long serialVersionUID = 1L;

    NotUnderstood(String what) {
      super(what);
    }
  }

  String name() {
    return new File(words.getFirst()).getName();
  }

  List<String> arguments() {
    return words.subList(1, words.size());
  }

  /**
   * The arguments that are no options. Options must be among {@code letters}, and take no value.
   */
  List<String> operands(String letters) throws NotUnderstood {
    for (String word : arguments()) {
      if (isOption(word)
          && !word.chars().skip(1).allMatch(letter -> letters.indexOf(letter) >= 0)) {
        throw new NotUnderstood(name() + " " + word);
      }
    }
    return arguments().stream().filter(word -> !isOption(word)).toList();
  }

  boolean has(char option) {
    return arguments().stream().anyMatch(word -> isOption(word) && word.indexOf(option) > 0);
  }

  Call with(List<String> newWords) {
    return new Call(newWords, in, out, err, directory, environment, child);
  }

  Call with(InputStream newIn, OutputStream newOut, OutputStream newErr) {
    return new Call(words, newIn, newOut, newErr, directory, environment, child);
  }

  File file(String path) {
    return path.startsWith("/") ? new File(path) : new File(directory, path);
  }

  /** Returns the status of success. */
  int print(String line) throws IOException {
    out.write((line + "\n").getBytes(StandardCharsets.UTF_8));
    return 0;
  }

  /** Returns the status of failure. */
  int fail(String message) throws IOException {
    err.write((name() + ": " + message + "\n").getBytes(StandardCharsets.UTF_8));
    return 1;
  }

  private static boolean isOption(String word) {
    return word.length() > 1 && word.startsWith("-");
  }
}
