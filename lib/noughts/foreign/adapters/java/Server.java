package noughts;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;

/** Answers the command's requests, which runners/adapter.h defines, for a Java file. */
public final class Server {
  private final OutputStream replies;
  private final int[] size = new int[3];
  private final double patience;
  private Sources sources;
  private Binding binding;
  private Caller caller;

  private Server(String[] arguments) throws IOException {
    replies = new FileOutputStream("/dev/fd/4");
    for (int i = 0; i < size.length; ++i) size[i] = Integer.parseInt(arguments[3 + i]);
    patience = Double.parseDouble(arguments[6]);
  }

  private void write(byte[] bytes) {
    try {
      replies.write(bytes);
    } catch (IOException closed) {
      Runtime.getRuntime().halt(1);
    }
  }

  private void reply(String text) {
    write((text.replace('\n', ' ') + "\n").getBytes(StandardCharsets.UTF_8));
  }

  /** The time that the compiler takes is not the file's doing, so it is shown as progress. */
  private void compile(Path file, Path scratch) throws IOException, ClassNotFoundException {
    Timer timer = new Timer(true);
    timer.schedule(new TimerTask() {
      @Override
      public void run() {
        write(new byte[] {' '});
      }
    }, 0, 200);
    try {
      sources = new Sources(file, scratch);
    } finally {
      timer.cancel();
    }
  }

  private Map<String, Object> bind(String request) {
    String[] parts = request.split("\t", -1);
    Outside.setPatience(patience);
    try {
      binding = new Binding(sources, size, parts[0], new HashSet<>(List.of(parts[1].split(" "))));
      return binding.facts;
    } catch (Sources.Refusal refusal) {
      return Json.object("error", refusal.getMessage());
    } catch (ReflectiveOperationException | RuntimeException | Error error) {
      Throwable cause = error.getCause() != null ? error.getCause() : error;
      String why = cause instanceof Outside.Stopped
          ? cause.getMessage()
          : "it raises " + cause.toString().replaceAll("\\s+", " ");
      return Json.object("error", "its class cannot be set up, as " + why);
    } finally {
      Outside.setPatience(0);
    }
  }

  private void serve() throws IOException, IllegalAccessException {
    BufferedReader requests =
        new BufferedReader(new FileReader("/dev/fd/3", StandardCharsets.UTF_8));
    for (String request; (request = requests.readLine()) != null;) {
      char kind = request.charAt(0);
      if ((kind == '?' || kind == '=') && binding != null)
        binding.snapshot.restore();
      if (kind == '*' || kind == '?') {
        reply(Json.write(
            kind == '*' ? Json.object("units", sources.units) : bind(request.substring(1))));
      } else if (kind == '=') {
        caller = new Caller(binding, request.substring(1));
      } else {
        String[] words = request.split(" ");
        for (char player : (words.length > 1 ? words[1] : caller.players).toCharArray()) {
          String answer =
              caller.answer(words[0], player, words.length > 1 ? Integer.parseInt(words[2]) : 0);
          reply(answer.substring(0, Math.min(answer.length(), 4000)));
        }
      }
    }
  }

  public static void main(String[] arguments) throws Exception {
    Server server = new Server(arguments);
    try {
      server.compile(Path.of(arguments[0]), Path.of(arguments[1]));
      Outside.install();
      server.serve();
    } catch (Sources.Refusal refusal) {
      server.reply(Json.write(Json.object("error", refusal.getMessage())));
    }
    Runtime.getRuntime().halt(0);
  }
}
