package capuchin.runtime.programs;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The programs that pass text on. */
final class TextPrograms {
  private interface Reading {
    int read(InputStream in) throws IOException;
  }

  private TextPrograms() {}

  static int echo(Call call) throws IOException {
    List<String> words = call.arguments();
    if (!words.isEmpty() && words.getFirst().equals("-n")) {
      call.out()
          .write(String.join(" ", words.subList(1, words.size())).getBytes(StandardCharsets.UTF_8));
      return 0;
    }
    return call.print(String.join(" ", words));
  }

  static int cat(Call call) throws IOException, Call.NotUnderstood {
    List<String> files = call.operands("");
    int status = 0;
    for (String file : files.isEmpty() ? List.of("-") : files) {
      status |=
          read(
              call,
              file,
              in -> {
                in.transferTo(call.out());
                return 0;
              });
    }
    return status;
  }

  static int grep(Call call) throws IOException, Call.NotUnderstood {
    List<String> operands = call.operands("EFiqv");
    if (operands.isEmpty() || operands.size() > 2) {
      throw new Call.NotUnderstood("grep");
    }
    Pattern pattern = patternOf(call, operands.getFirst());
    return read(
        call,
        operands.size() == 2 ? operands.getLast() : "-",
        in -> {
          int status = 1;
          BufferedReader lines = linesOf(in);
          for (String line; (line = lines.readLine()) != null; ) {
            if (pattern.matcher(line).find() != call.has('v')) {
              status = call.has('q') ? 0 : call.print(line);
            }
          }
          return status;
        });
  }

  static int head(Call call) throws IOException, Call.NotUnderstood {
    var form =
        Pattern.compile("(?:-(?:n ?)?(\\d{1,9}) ?)?([^- ]\\S*)?")
            .matcher(String.join(" ", call.arguments()));
    if (!form.matches()) {
      throw new Call.NotUnderstood("head");
    }
    return read(
        call,
        form.group(2) == null ? "-" : form.group(2),
        in -> {
          BufferedReader lines = linesOf(in);
          int left = form.group(1) == null ? 10 : Integer.parseInt(form.group(1));
          for (String line; left-- > 0 && (line = lines.readLine()) != null; ) {
            call.print(line);
          }
          return 0;
        });
  }

  static BufferedReader linesOf(InputStream in) {
    return new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
  }

  private static Pattern patternOf(Call call, String text) throws Call.NotUnderstood {
    // Without -E, a backslash makes these characters operators, where it otherwise quotes them.
    String extended =
        Pattern.compile("(\\\\)?([|+?()\\{\\}])")
            .matcher(text)
            .replaceAll(match -> match.group(1) == null ? "\\\\$2" : "$2");
    try {
      return Pattern.compile(
          call.has('F') ? Pattern.quote(text) : call.has('E') ? text : extended,
          call.has('i') ? Pattern.CASE_INSENSITIVE : 0);
    } catch (PatternSyntaxException e) {
      throw new Call.NotUnderstood("grep");
    }
  }

  private static int read(Call call, String path, Reading reading) throws IOException {
    if (path.equals("-")) {
      return reading.read(call.in());
    }
    try (InputStream in = new FileInputStream(call.file(path))) {
      return reading.read(in);
    } catch (FileNotFoundException e) {
      return FilePrograms.cannotOpen(call, path);
    }
  }
}
