package noughts;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/** What user code gets in place of a terminal and dialogs. The code that Sources adds calls it. */
public final class Outside {
  /** User code waits for a person, exits, or has run past its time. */
  static final class Stopped extends Error {
    private static final long serialVersionUID = 1;

    Stopped(String why) {
      super(why, null, false, false);
    }
  }

  static final ByteArrayOutputStream shown = new ByteArrayOutputStream();
  /** By the statement's number, why it was given up. */
  static final Map<Integer, String> givenUp = new LinkedHashMap<>();
  /** While we are making objects, the seconds that a statement may take; otherwise 0. */
  private static double patience;
  private static long deadline;

  private Outside() {}

  static void install() {
    System.setOut(new PrintStream(shown, true, StandardCharsets.UTF_8));
    System.setIn(new InputStream() {
      @Override
      public int read() {
        throw new Stopped("it waits for a person");
      }
    });
  }

  static void setPatience(double seconds) {
    patience = seconds;
    deadline = System.nanoTime() + (long) (seconds * 1e9);
  }

  public static void tick() {
    if (patience > 0 && System.nanoTime() > deadline)
      throw new Stopped("it runs for more than " + patience + " s");
  }

  /** Whether the constructor is to go on after the statement. */
  public static boolean giveUp(int statement, Throwable error) {
    if (patience == 0)
      return false;
    givenUp.putIfAbsent(
        statement, error instanceof Stopped ? error.getMessage() : "it raises " + error);
    setPatience(patience);
    return true;
  }

  public static void exit(int status) {
    throw new Stopped("it exits");
  }

  public static void sleep(long milliseconds) throws InterruptedException {}

  public static void show(Object parent, Object message, Object... rest) {
    System.out.println(message);
  }

  public static int confirm(Object... values) {
    for (Object value : values) {
      if (value instanceof String)
        System.out.println(value);
    }
    throw new Stopped("it waits for a person");
  }

  public static String ask(Object... values) {
    return String.valueOf(confirm(values));
  }
}
