package capuchin.runtime.programs;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** The programs that work on files. They can do what the app itself can. */
final class FilePrograms {
  private FilePrograms() {}

  static int ls(Call call) throws IOException, Call.NotUnderstood {
    List<String> paths = call.operands("1Ad");
    int status = 0;
    for (String path : paths.isEmpty() ? List.of(".") : paths) {
      File file = call.file(path);
      String[] names = file.list();
      if (!exists(file) || file.isDirectory() && !call.has('d') && names == null) {
        status = cannotOpen(call, path);
      } else if (names == null || call.has('d')) {
        call.print(path);
      } else {
        if (paths.size() > 1) {
          call.print(path + ":");
        }
        for (String name : names) {
          if (call.has('A') || !name.startsWith(".")) {
            call.print(name);
          }
        }
      }
    }
    return status;
  }

  /** Only the app uses its files, so their modes change nothing. */
  static int chmod(Call call) throws IOException, Call.NotUnderstood {
    int status = 0;
    for (String path : call.operands("R").stream().skip(1).toList()) {
      status |= call.file(path).exists() ? 0 : cannotOpen(call, path);
    }
    return status;
  }

  static int mkdir(Call call) throws IOException, Call.NotUnderstood {
    int status = 0;
    for (String path : call.operands("p")) {
      File folder = call.file(path);
      if (!(call.has('p') ? folder.isDirectory() || folder.mkdirs() : folder.mkdir())) {
        status =
            call.fail("'" + path + "': " + (folder.exists() ? "File exists" : "Permission denied"));
      }
    }
    return status;
  }

  static int rm(Call call) throws IOException, Call.NotUnderstood {
    int status = 0;
    for (String path : call.operands("frR")) {
      File file = call.file(path);
      boolean recurses = call.has('r') || call.has('R');
      if (file.isDirectory() && !recurses) {
        status = call.fail(path + ": Is a directory");
      } else if (!delete(file) && (file.exists() || !call.has('f'))) {
        status = cannotOpen(call, path);
      }
    }
    return status;
  }

  static int test(Call call) throws IOException, Call.NotUnderstood {
    List<String> words = call.arguments();
    if (words.size() > 1 && words.getFirst().equals("!")) {
      return 1 - test(call.with(words));
    }
    boolean holds =
        switch (words.size() + " " + (words.size() < 2 ? "" : words.get(words.size() - 2))) {
          case "2 -e", "2 -r", "2 -x" -> exists(call.file(words.getLast()));
          case "2 -f" ->
              exists(call.file(words.getLast())) && !call.file(words.getLast()).isDirectory();
          case "2 -d" -> call.file(words.getLast()).isDirectory();
          case "2 -n" -> !words.getLast().isEmpty();
          case "2 -z" -> words.getLast().isEmpty();
          case "3 =", "3 ==" -> words.getFirst().equals(words.getLast());
          case "3 !=" -> !words.getFirst().equals(words.getLast());
          default -> throw new Call.NotUnderstood("test");
        };
    return holds ? 0 : 1;
  }

  static int cannotOpen(Call call, String path) throws IOException {
    return call.fail(
        path + (call.file(path).exists() ? ": Permission denied" : ": No such file or directory"));
  }

  private static boolean exists(File file) {
    return file.exists() || Programs.exists(file.getPath());
  }

  private static boolean delete(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    for (File child : children == null ? new File[0] : children) {
      delete(child);
    }
    return file.delete();
  }
}
