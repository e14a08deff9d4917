package capuchin.translate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.rules.TemporaryFolder;

/** Makes dex files, translates them and loads the result, all in a folder that goes away. */
public final class Toolchain extends TemporaryFolder {
  static final Path SOURCES = Path.of(System.getProperty("sources"));
  static final Path BUILT = Path.of(System.getProperty("built"));

  record Run(int status, String output) {}

  private String redirects = "";

  void redirect(String rules) {
    redirects = rules;
  }

  /** Unlike a smali file, the text may hold several classes. */
  Path assemble(String smali) throws IOException, InterruptedException {
    Path folder = newFolder().toPath();
    int count = 0;
    for (String part : smali.split("(?m)^(?=\\.class )")) {
      if (part.startsWith(".class")) {
        Files.writeString(folder.resolve(count++ + ".smali"), part);
      }
    }
    Path dex = folder.resolve("classes.dex");
    Run run = run(List.of("smali", "assemble", "--api", "28", "-o", dex + "", folder + ""));
    assertEquals(new Run(0, ""), run);
    return dex;
  }

  Run tryToTranslate(Path jar, Path... dexFiles) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(System.getProperty("translator"));
    command.add(BUILT.resolve("platform.index").toString());
    command.add(Files.writeString(newFile().toPath(), redirects).toString());
    command.add(jar.toString());
    List.of(dexFiles).forEach(dex -> command.add(dex.toString()));
    return run(command);
  }

  /** Fails unless every method is translated and passes the analyser. */
  Path translate(Path... dexFiles) throws IOException, InterruptedException {
    Path jar = newFile().toPath();
    Run run = tryToTranslate(jar, dexFiles);
    assertEquals(run.output(), 0, run.status());
    assertEquals(List.of(), Analyse.of(jar).errors());
    return jar;
  }

  ClassLoader load(String smali) throws IOException, InterruptedException {
    return loader(translate(assemble(smali)));
  }

  static ClassLoader loader(Path... jars) throws IOException {
    URL[] urls = new URL[jars.length];
    for (int i = 0; i < jars.length; i++) {
      urls[i] = jars[i].toUri().toURL();
    }
    return new URLClassLoader(urls, Toolchain.class.getClassLoader());
  }

  static Run run(List<String> command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), output);
  }
}
