package capuchin.runtime.programs;

import capuchin.jvm.libcore.NativeCode;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * A small sh: lists of pipelines of simple commands, with quotes, variables, substitutions and
 * redirections. Compound commands, such as if and for, are skipped as a limit.
 */
final class Shell implements ShellLexer.Scope {
  private static final int NOT_FOUND = 127;
  private static final Set<String> SEPARATORS = Set.of(";", "&&", "||");
  private static final Set<String> OPENERS = Set.of("if", "for", "while", "until", "case", "{");
  private static final Set<String> CLOSERS = Set.of("fi", "done", "esac", "}");
  private static final Set<String> OTHER_BUILTINS =
      Set.of(
          "!",
          ".",
          "alias",
          "eval",
          "function",
          "local",
          "read",
          "return",
          "set",
          "shift",
          "source",
          "trap",
          "ulimit",
          "umask",
          "wait");
  private static final String ASSIGNMENT = "[A-Za-z_]\\w*=.*";

  private final Call own;
  private final Map<String, String> variables;
  private File directory;
  private int status;
  private boolean exited;

  private Shell(Call own) {
    this.own = own;
    variables = new TreeMap<>(own.environment());
    directory = own.directory();
  }

  static int run(Call call) throws IOException, Call.NotUnderstood {
    List<String> words = call.arguments();
    Shell shell = new Shell(call);
    if (words.isEmpty()) {
      return shell.read(TextPrograms.linesOf(call.in()));
    }
    if (words.size() > 1 && words.getFirst().equals("-c")) {
      return shell.read(new BufferedReader(new StringReader(words.get(1))));
    }
    if (call.operands("").size() > 1) {
      throw new Call.NotUnderstood("sh with arguments");
    }
    try (InputStream script = new FileInputStream(call.file(words.getFirst()))) {
      return shell.read(TextPrograms.linesOf(script));
    } catch (FileNotFoundException e) {
      FilePrograms.cannotOpen(call, words.getFirst());
      return NOT_FOUND;
    }
  }

  @Override
  public String variable(String name) {
    return switch (name) {
      case "?" -> String.valueOf(status);
      case "$" -> String.valueOf(own.child().pid());
      case "PWD" -> directory.getPath();
      default -> variables.getOrDefault(name, "");
    };
  }

  @Override
  public String outputOf(String commands) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new Shell(here(own.with(own.in(), out, own.err())))
        .read(new BufferedReader(new StringReader(commands)));
    return out.toString(StandardCharsets.UTF_8).stripTrailing();
  }

  @Override
  public File file(String path) {
    return here(own).file(path);
  }

  private int read(BufferedReader lines) throws IOException {
    for (String line; !exited && (line = lines.readLine()) != null; ) {
      try {
        runLine(ShellLexer.split(line));
      } catch (Call.NotUnderstood e) {
        own.child().meetLimit(e.getMessage());
        status = own.fail("not supported");
        int depth = depthOf(line);
        while (depth > 0 && (line = lines.readLine()) != null) {
          depth += depthOf(line);
        }
      }
    }
    return status;
  }

  /** How many more compound commands the line opens than it closes. */
  private static int depthOf(String line) {
    int depth = 0;
    for (String command : line.split(";|&&|\\|\\|?|\\(\\)|\\b(then|else|do)\\s")) {
      String first = command.strip().split("\\s")[0];
      depth += OPENERS.contains(first) ? 1 : CLOSERS.contains(first) ? -1 : 0;
    }
    return depth;
  }

  private void runLine(List<String> tokens) throws IOException, Call.NotUnderstood {
    String separator = ";";
    for (int start = 0, end = 0; start < tokens.size(); start = ++end) {
      while (end < tokens.size() && !SEPARATORS.contains(tokens.get(end))) {
        end++;
      }
      exited |= !own.child().isAlive();
      if (!exited && (separator.equals(";") || separator.equals("&&") == (status == 0))) {
        status = runPipeline(tokens.subList(start, end), own);
      }
      separator = end < tokens.size() ? tokens.get(end) : ";";
    }
  }

  private int runPipeline(List<String> tokens, Call around) throws IOException, Call.NotUnderstood {
    int bar = tokens.indexOf("|");
    if (bar < 0) {
      return runCommand(tokens, around);
    }
    Pipe pipe = new Pipe();
    Call first = here(around.with(around.in(), pipe.sink, around.err()));
    own.child()
        .fork(
            "sh",
            () -> {
              Programs.run(first, call -> new Shell(call).runCommand(tokens.subList(0, bar), call));
              pipe.end();
            });
    try (InputStream in = pipe.source) {
      return runPipeline(
          tokens.subList(bar + 1, tokens.size()), around.with(in, around.out(), around.err()));
    }
  }

  /** Takes the redirections one by one, and then runs what is left. */
  private int runCommand(List<String> tokens, Call around) throws IOException, Call.NotUnderstood {
    int at = 0;
    while (at < tokens.size() && !tokens.get(at).matches("[12&]?[<>].*")) {
      at++;
    }
    if (at == tokens.size()) {
      return runWords(tokens, around);
    }
    List<String> rest = new ArrayList<>(tokens);
    String operator = rest.remove(at);
    if (operator.contains(">&")) {
      return runCommand(
          rest, redirect(around, operator, operator.endsWith("1") ? around.out() : around.err()));
    }
    String path = at < rest.size() ? ShellLexer.text(rest.remove(at), this) : "";
    try {
      if (operator.equals("<")) {
        try (InputStream in = new FileInputStream(file(path))) {
          return runCommand(rest, around.with(in, around.out(), around.err()));
        }
      }
      try (OutputStream out = new FileOutputStream(file(path), operator.endsWith(">>"))) {
        return runCommand(rest, redirect(around, operator, out));
      }
    } catch (FileNotFoundException e) {
      return FilePrograms.cannotOpen(here(around), path);
    }
  }

  private static Call redirect(Call call, String operator, OutputStream target) {
    char stream = operator.charAt(0);
    return call.with(
        call.in(),
        stream == '2' ? call.out() : target,
        stream == '2' || stream == '&' ? target : call.err());
  }

  private int runWords(List<String> tokens, Call around) throws IOException, Call.NotUnderstood {
    List<String> words = new ArrayList<>();
    boolean exports = !tokens.isEmpty() && tokens.getFirst().equals("export");
    for (String token : tokens) {
      if (words.isEmpty() && token.matches(ASSIGNMENT)) {
        // Every variable is exported, and stays.
        String[] sides = token.split("=", 2);
        variables.put(sides[0], ShellLexer.text(sides[1], this));
      } else if (!exports) {
        words.addAll(ShellLexer.expand(token, this));
      }
    }
    return words.isEmpty() ? 0 : execute(here(around.with(words)));
  }

  private int execute(Call call) throws IOException, Call.NotUnderstood {
    String program = call.words().getFirst();
    List<String> arguments = call.arguments();
    switch (program) {
      case ":" -> {}
      case "unset" -> arguments.forEach(variables::remove);
      case "cd" -> {
        File target = file(arguments.isEmpty() ? "/" : arguments.getFirst());
        if (!target.isDirectory()) {
          return FilePrograms.cannotOpen(call, target.getPath());
        }
        directory = target.toPath().normalize().toFile();
      }
      case "exit" -> {
        exited = true;
        return arguments.isEmpty() || !arguments.getFirst().matches("\\d{1,3}")
            ? status
            : Integer.parseInt(arguments.getFirst());
      }
      case "exec" -> {
        if (arguments.isEmpty()) {
          throw new Call.NotUnderstood("sh: exec");
        }
        exited = true;
        return execute(call.with(arguments));
      }
      case "[" -> {
        return Programs.run(
            call.with(call.words().subList(0, Math.max(arguments.size(), 1))), FilePrograms::test);
      }
      case "command", "type" -> {
        if (program.equals("command") && !call.has('v')) {
          throw new Call.NotUnderstood("sh: command");
        }
        return Programs.run(
            call.with(call.words().stream().filter(it -> !it.equals("-v")).toList()),
            SystemPrograms::which);
      }
      default -> {
        return start(call);
      }
    }
    return 0;
  }

  private int start(Call call) throws IOException, Call.NotUnderstood {
    String program = call.words().getFirst();
    if (Programs.exists(program)) {
      return Programs.run(call);
    }
    if (OPENERS.contains(program) || OTHER_BUILTINS.contains(program)) {
      throw new Call.NotUnderstood("sh: " + program);
    }
    if (!NativeCode.needsRoot(program)) {
      call.child().meetLimit(call.name());
    }
    call.with(own.words()).fail(program + ": inaccessible or not found");
    return NOT_FOUND;
  }

  /** In the shell's present folder, and with its variables. */
  private Call here(Call call) {
    return new Call(
        call.words(), call.in(), call.out(), call.err(), directory, variables, call.child());
  }
}
