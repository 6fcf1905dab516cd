package noughts;

import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Calls a target in the convention that a `=` request gives; see runners/adapter.h. An argument is
 * one of the convention's variables, with or without a number added, a literal, or a field.
 */
final class Caller {
  private interface Expression {
    Object value() throws ReflectiveOperationException;
  }

  private interface Step {
    void run() throws ReflectiveOperationException;
  }

  private static final Pattern CALL =
      Pattern.compile("\\s*(?:([\\w.$]+)\\.)?([\\w$]+)\\s*\\((.*)\\)\\s*");
  // A call that is being timed is made so many times, or not at all.
  private static final Pattern TIMED = Pattern.compile("(\\d+) times (.*)");
  private static final Pattern VARIABLE = Pattern.compile(
      "(board|player|row|col|cell|ply|stones|x_stones|o_stones|rows|cols|k)(?:\\s*\\+\\s*(\\d+))?");

  final String players;
  private final Binding binding;
  private final String[] fields;
  private final List<Object> symbols = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private final List<Expression> scalars = new ArrayList<>();
  private final int[] order;
  private final int width;
  private Expression call;
  private String error;
  private String cells;
  private char player;
  private int last;

  Caller(Binding binding, String request) {
    this.binding = binding;
    fields = request.split("\t", -1);
    players = fields[2];
    width = Integer.parseInt(fields[5]);
    order = Arrays.stream(fields[6].split(" ")).mapToInt(Integer::parseInt).toArray();
    try {
      for (String symbol :
          (String.join("\u001f", Arrays.copyOfRange(fields, 7, 12))).split("\u001f"))
        symbols.add(symbol.startsWith("@self.") ? expression(symbol.substring(1)).value()
                                                : Values.parse(symbol));
      for (int i = 13; i + 1 < fields.length; i += 2)
        steps.add(assignment(fields[i], expression(fields[i + 1])));
      for (String path : binding.scalars) scalars.add(expression(path));
      call = invocation(fields[0]);
    } catch (ReflectiveOperationException | RuntimeException failure) {
      error = "\u0016" + describe(failure);
    }
  }

  private static String describe(Throwable error) {
    return error.getClass().getSimpleName() + ": " + error.getMessage();
  }

  private Object board() {
    List<Object> flat = new ArrayList<>();
    for (int cell : order) {
      char letter = cell < 0 ? '.' : cells.charAt(cell);
      flat.add(cell == -2 ? "#"
                          : symbols.get(letter == 'X' ? 0
                                    : letter == 'O'   ? 1
                                                      : 4 + Math.max(cell, 0)));
    }
    List<Object> rows = new ArrayList<>();
    for (int at = 0; width > 0 && at < flat.size(); at += width)
      rows.add(flat.subList(at, at + width));
    return width > 0 ? rows : flat;
  }

  private Object stones(char letter) {
    long bits = 0;
    List<Object> items = new ArrayList<>();
    for (int cell = 0; cell < cells.length(); ++cell) {
      boolean held = cells.charAt(cell) == letter;
      if (held)
        bits |= 1L << cell;
      if (held || fields[4].equals("flags"))
        items.add(fields[4].equals("flags") ? (held ? 1L : 0L) : (long) cell + width);
    }
    return fields[4].equals("bits") ? bits : items;
  }

  private Expression variable(String name, int added) {
    switch (name) {
      case "board":
        return this::board;
      case "player":
        return () -> symbols.get(player == 'X' ? 2 : 3);
      case "row":
        return () -> last / binding.cols + added;
      case "col":
        return () -> last % binding.cols + added;
      case "cell":
        return () -> last + added;
      case "ply":
        return () -> cells.replace(".", "").length() + added;
      case "rows":
      case "cols":
      case "k":
        return ()
                   -> (name.equals("k")             ? binding.k
                              : name.equals("rows") ? binding.rows
                                                    : binding.cols)
            + added;
      default:
        return () -> stones(name.equals("stones") ? player : Character.toUpperCase(name.charAt(0)));
    }
  }

  private Class<?> classNamed(String name) {
    return binding.classes.stream()
        .filter(each -> each.getSimpleName().equals(name))
        .findFirst()
        .orElse(null);
  }

  /** The object that a path's last field belongs to. */
  private Expression holderOf(String path) throws ReflectiveOperationException {
    String holder = path.contains(".") ? path.substring(0, path.lastIndexOf('.')) : "self";
    return classNamed(holder) != null || holder.equals("self") ? ()
                                                                     -> binding.locals.get(holder)
                                                               : expression(holder);
  }

  private Field fieldAt(String path) throws ReflectiveOperationException {
    int dot = path.lastIndexOf('.');
    Class<?> type = dot < 0 ? binding.owner : classNamed(path.substring(0, dot));
    return Values.fieldOf(
        type != null ? type : holderOf(path).value().getClass(), path.substring(dot + 1));
  }

  private Expression expression(String text) throws ReflectiveOperationException {
    Matcher variable = VARIABLE.matcher(text);
    if (variable.matches())
      return variable(
          variable.group(1), variable.group(2) == null ? 0 : Integer.parseInt(variable.group(2)));
    if (binding.locals.containsKey(text))
      return () -> binding.locals.get(text);
    if (text.matches("-?\\d+|['\"].*|true|false|null")) {
      Object literal = Values.parse(text);
      return () -> literal;
    }
    Field field = fieldAt(text);
    Expression holder = holderOf(text);
    return () -> field.get(holder.value());
  }

  private Step setter(String path, Expression value) throws ReflectiveOperationException {
    Field field = fieldAt(path);
    Expression holder = holderOf(path);
    return () -> {
      Object old = field.get(holder.value());
      Object made = Values.convert(value.value(), field.getGenericType(), old);
      if (made != old)
        field.set(holder.value(), made);
    };
  }

  private Step assignment(String target, Expression value) throws ReflectiveOperationException {
    String[] parts = target.split("\\[\\]\\.");
    if (parts.length == 1 && !target.startsWith("["))
      return setter(target, value);
    List<Step> each = new ArrayList<>();
    List<Expression> holders = new ArrayList<>();
    for (String path : parts[0].replaceAll("[\\[\\] ]", "").split(",")) {
      int place = each.size();
      holders.add(expression(path));
      each.add(
          parts.length > 1 ? null : setter(path, () -> Values.flattened(value.value()).get(place)));
    }
    return () -> {
      for (Step step : parts.length == 1 ? each : List.<Step>of()) step.run();
      List<Object> objects = new ArrayList<>();
      for (Expression holder : parts.length == 1 ? List.<Expression>of() : holders)
        objects.add(holder.value());
      Iterator<Object> marks = Values.flattened(value.value()).iterator();
      for (Object object : Values.flattened(objects)) {
        if (parts[1].equals("text") && Values.textOn(object) != null) {
          Values.setTextOn(object, (String) Values.convert(marks.next(), String.class, null));
        } else {
          Field field = Values.fieldOf(object.getClass(), parts[1]);
          field.set(object, Values.convert(marks.next(), field.getType(), null));
        }
      }
    };
  }

  private Expression invocation(String text) throws ReflectiveOperationException {
    Matcher timed = TIMED.matcher(text);
    int repeats = timed.matches() ? Integer.parseInt(timed.group(1)) : 1;
    Matcher parts = CALL.matcher(timed.matches() ? timed.group(2) : text);
    if (!parts.matches())
      throw new IllegalArgumentException(
          "--call must be one call of a method, as in self.check(board, player)");
    List<Expression> arguments = new ArrayList<>();
    for (String each : parts.group(3).isBlank() ? new String[0] : parts.group(3).split(","))
      arguments.add(expression(each.trim()));
    String path = parts.group(1) != null ? parts.group(1)
        : binding.locals.containsKey("self") || binding.owner == null
        ? "self"
        : binding.owner.getSimpleName();
    Expression object = classNamed(path) != null ? () -> null : expression(path);
    for (Class<?> type = classNamed(path) != null ? classNamed(path) : object.value().getClass();
        type != null; type = type.getSuperclass()) {
      Method[] methods = type.getDeclaredMethods();
      Arrays.sort(methods, Comparator.comparing(Method::toString));
      for (Method method : methods) {
        if (!method.getName().equals(parts.group(2))
            || method.getParameterCount() != arguments.size())
          continue;
        method.setAccessible(true);
        Type[] types = method.getGenericParameterTypes();
        return () -> {
          Object[] values = new Object[types.length];
          for (int i = 0; i < values.length; ++i)
            values[i] = Values.convert(arguments.get(i).value(), types[i], null);
          Object result = null;
          for (int i = 0; i < repeats; ++i) result = method.invoke(object.value(), values);
          return result;
        };
      }
    }
    throw new NoSuchMethodException(text);
  }

  private List<String> state() throws ReflectiveOperationException {
    List<String> values = new ArrayList<>();
    for (int i = 0; fields[1].equals("state") && i < scalars.size(); ++i)
      values.add(binding.scalars.get(i).replaceAll(".*\\.", "") + "="
          + Values.textOf(scalars.get(i).value()));
    return values;
  }

  private String result() throws ReflectiveOperationException {
    try {
      Object value = call.value();
      // A mark may come back as its code.
      boolean code = value instanceof Integer
          && symbols.subList(0, 5).contains(String.valueOf((char) (int) (Integer) value));
      return code ? String.valueOf((char) (int) (Integer) value) : Values.textOf(value);
    } catch (InvocationTargetException thrown) {
      if (thrown.getCause() instanceof Outside.Stopped)
        return "stops";
      throw thrown;
    }
  }

  String answer(String cells, char player, int last) throws IllegalAccessException {
    if (error != null)
      return error;
    this.cells = cells;
    this.player = player;
    this.last = last;
    Outside.shown.reset();
    try {
      for (Step step : steps) step.run();
      List<String> before = state();
      String result = result();
      if (fields[1].equals("result"))
        return result;
      List<String> changed = state();
      changed.removeAll(before);
      if (fields[1].equals("state"))
        return String.join("|", changed);
      return (Outside.shown.toString(StandardCharsets.UTF_8) + "\n"
          + String.join("\n", binding.snapshot.newTexts()))
          .replace('\n', '\u001f');
    } catch (InvocationTargetException thrown) {
      Throwable cause = thrown.getCause();
      return (cause instanceof java.awt.HeadlessException || cause instanceof LinkageError
                     ? "\u0016"
                     : "\u0015")
          + describe(cause);
    } catch (ReflectiveOperationException | RuntimeException failure) {
      return "\u0016" + describe(failure);
    } finally {
      if (fields[3].equals("1"))
        binding.snapshot.restore();
    }
  }
}
