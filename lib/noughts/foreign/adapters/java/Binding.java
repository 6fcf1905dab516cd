package noughts;

import java.lang.reflect.*;
import java.util.*;
import java.util.stream.Collectors;

/** One target, ready to be called. `facts` is what the command gets. */
final class Binding {
  final int rows;
  final int cols;
  final int k;
  final Map<String, Object> locals = new HashMap<>();
  final Map<String, Object> facts;
  final Snapshot snapshot;
  /** The paths of the scalar variables that it may use. */
  final List<String> scalars = new ArrayList<>();
  final List<Class<?>> classes;
  Class<?> owner;
  private final Set<String> names;
  private final List<Field> statics = new ArrayList<>();
  private final List<Object> variables = new ArrayList<>();
  private final List<Object> constants = new ArrayList<>();
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  Binding(Sources sources, int[] size, String title, Set<String> names)
      throws ReflectiveOperationException {
    rows = size[0];
    cols = size[1];
    k = size[2];
    classes = sources.classes;
    this.names = names;
    Method method = title.isEmpty() ? null : find(title);
    for (Class<?> each : classes) {
      for (Field field : Values.fieldsOf(each)) {
        if (Values.isStatic(field) && field.getDeclaringClass() == each
            && (each == owner || each.isEnum() || names.contains(field.getName())))
          statics.add(field);
      }
    }
    for (Field field : statics) addConstant(field, null);
    List<Object> callees = new ArrayList<>();
    List<Object> parameters = new ArrayList<>();
    if (method != null) {
      if (!Values.isStatic(method))
        locals.put("self", instanceOf(owner, 0));
      callees.add(
          (Values.isStatic(method) ? owner.getSimpleName() : "self") + "." + method.getName());
      for (Parameter each : method.getParameters())
        parameters.add(describeParameter(each, parameters.size() + 1));
    }
    for (String name : new TreeSet<>(locals.keySet())) describeFields(name, locals.get(name), 0);
    for (Field field : statics) {
      if (!field.isEnumConstant())
        describeField(field.getDeclaringClass().getSimpleName(), null, field, 0);
    }
    snapshot = new Snapshot(locals.values(), statics, names);
    List<Object> givenUp = new ArrayList<>();
    Outside.givenUp.forEach((number, why) -> {
      sources.statements.get(number).put("why", why);
      givenUp.add(sources.statements.get(number));
    });
    facts = Json.object("callees", callees, "parameters", parameters, "variables", variables,
        "constants", constants, "given_up", givenUp);
  }

  /** Of overloads, the one that takes a board, or else the fewest arguments. */
  private Method find(String title) {
    String name = title.substring(title.lastIndexOf('.') + 1);
    List<Method> methods = new ArrayList<>();
    for (Class<?> each : classes) {
      if (!title.equals(each.getSimpleName() + "." + name))
        continue;
      owner = each;
      for (Class<?> type = each; Values.isOwn(type); type = type.getSuperclass())
        methods.addAll(List.of(type.getDeclaredMethods()));
    }
    return methods.stream()
        .filter(method -> method.getName().equals(name))
        .min(Comparator.comparing(Method::getParameterCount).thenComparing(Method::toString))
        .orElseThrow(() -> new Sources.Refusal("it has no " + title));
  }

  /** The file's own instance, since methods may use it as well as `this`, or else a new one. */
  private Object instanceOf(Class<?> type, int depth) throws ReflectiveOperationException {
    for (Field field : statics) {
      if (field.getType() == type && field.get(null) != null)
        return field.get(null);
    }
    Class<?> made =
        classes.stream()
            .filter(
                each -> type.isAssignableFrom(each) && !Modifier.isAbstract(each.getModifiers()))
            .min(Comparator.comparing(each -> each != type))
            .orElseThrow(()
                             -> new Sources.Refusal(type.getSimpleName()
                                 + " is abstract, and nothing here extends it"));
    Constructor<?> constructor = Arrays.stream(made.getDeclaredConstructors())
                                     .min(Comparator.comparing(Constructor<?>::getParameterCount)
                                             .thenComparing(Constructor::toString))
                                     .get();
    List<Object> arguments = new ArrayList<>();
    for (Parameter each : constructor.getParameters())
      arguments.add(guessArgument(each, arguments.size(), depth));
    constructor.setAccessible(true);
    return constructor.newInstance(arguments.toArray());
  }

  private Object guessArgument(Parameter parameter, int place, int depth)
      throws ReflectiveOperationException {
    Class<?> type = parameter.getType();
    String name = parameter.getName().toLowerCase(Locale.ROOT);
    switch (Values.kindOf(type)) {
      case "object":
        return depth < 2 && !type.isInterface() ? instanceOf(type, depth + 1) : null;
      case "enum":
        return type.getEnumConstants()[0];
      case "int":
        return Values.convert(name.matches("k|.*(win|connect|length).*") ? k
                : name.matches(".*(col|width).*")                        ? cols
                                                                         : rows,
            type, null);
      case "other":
        Class<?> item = type.getComponentType();
        if (item == null)
          return type == Scanner.class ? new Scanner(System.in) : null;
        return item.isArray() ? Array.newInstance(item.getComponentType(), rows, cols)
                              : Array.newInstance(item, rows * cols);
      default:
        return Values.convert(place % 2 == 0 ? "X" : "O", type, null);
    }
  }

  private Object describeParameter(Parameter parameter, int number)
      throws ReflectiveOperationException {
    Map<String, Object> slot =
        slotOf(parameter.getName(), parameter.getParameterizedType(), null, null);
    if (slot.get("kind").equals("object"))
      locals.put("argument" + number, instanceOf(parameter.getType(), 0));
    Type cell = cellTypeOf(parameter.getParameterizedType());
    if (parameter.getType().isArray() && Values.kindOf(cell).matches("object|widget")) {
      slot.put("kind", "object");
      Object grid = guessArgument(parameter, 0, 0);
      locals.put("argument" + number, grid);
      describeCells("argument" + number, parameter.getType(), grid);
    }
    return slot;
  }

  private static Type cellTypeOf(Type type) {
    return Values.itemTypeOf(type) == null ? type : cellTypeOf(Values.itemTypeOf(type));
  }

  /** The Slot for a value of the type. With `field`, it is that of each cell. */
  private static Map<String, Object> slotOf(String name, Type type, Object value, Field field)
      throws IllegalAccessException {
    Type cell = field != null ? field.getType() : cellTypeOf(type);
    boolean widget = Values.kindOf(cell).equals("widget");
    Object[] members =
        Values.rawOf(cell).isEnum() ? Values.rawOf(cell).getEnumConstants() : new Object[0];
    Map<String, Object> slot = Json.object("name", name, "kind", Values.kindOf(type), "members",
        Arrays.stream(members).map(Values::spellingOf).collect(Collectors.toList()));
    if (Values.itemTypeOf(type) == null || !(Values.isScalar(cell) || name.contains("[]."))) {
      slot.put("value", Values.spellingOf(widget && value != null ? Values.textOn(value) : value));
      return slot;
    }
    List<Integer> dims = new ArrayList<>();
    Object level = value;
    for (Type each = type; Values.itemTypeOf(each) != null; each = Values.itemTypeOf(each)) {
      List<?> items = Values.itemsOf(level);
      dims.add(items == null ? 0 : items.size());
      level = items == null || items.isEmpty() ? null : items.get(0);
    }
    List<String> cells = new ArrayList<>();
    for (Object each : dims.contains(0) || dims.size() > 2 ? List.of() : Values.flattened(value))
      cells.add(Values.spellingOf(each == null ? null
              : field != null                  ? field.get(each)
              : widget                         ? Values.textOn(each)
                                               : each));
    if (cells.contains("") || cells.size() > 1000)
      cells.clear();
    if (dims.size() <= 2)
      slot.putAll(Json.object("kind", "grid", "form", "list", "dims", dims, "cell",
          widget ? "text" : Values.kindOf(cell), "cells", cells));
    return slot;
  }

  /** For a grid of objects or widgets, which it fills where the game would have. */
  private void describeCells(String path, Type type, Object grid)
      throws ReflectiveOperationException {
    Class<?> cell = Values.rawOf(cellTypeOf(type));
    if (!Values.kindOf(cell).matches("object|widget") || Values.itemsOf(grid) == null)
      return;
    for (Object row : grid instanceof Object[][] ? (Object[]) grid : new Object[] {grid}) {
      for (int i = 0; row instanceof Object[] && i < ((Object[]) row).length; ++i) {
        if (((Object[]) row)[i] == null && (names.contains("text") || Values.isOwn(cell)))
          ((Object[]) row)[i] =
              Values.isOwn(cell) ? instanceOf(cell, 1) : cell.getConstructor().newInstance();
      }
    }
    if (Values.kindOf(cell).equals("widget") && names.contains("text"))
      variables.add(slotOf(path + "[].text", type, grid, null));
    for (Field field : Values.fieldsOf(cell)) {
      if (names.contains(field.getName()) && Values.isScalar(field.getType())
          && !Values.isStatic(field))
        variables.add(slotOf(path + "[]." + field.getName(), type, grid, field));
    }
  }

  private void addConstant(Field field, Object holder) throws IllegalAccessException {
    String spelling = Values.isScalar(field.getType()) ? Values.spellingOf(field.get(holder)) : "";
    if (!spelling.isEmpty())
      constants.add(List.of(field.getName(), spelling));
  }

  private void describeFields(String path, Object holder, int depth)
      throws ReflectiveOperationException {
    if (holder == null || depth > 3 || !seen.add(holder))
      return;
    for (Field field : Values.fieldsOf(holder.getClass())) {
      if (Values.isStatic(field))
        continue;
      addConstant(field, holder);
      describeField(path, holder, field, depth);
    }
  }

  private void describeField(String holderPath, Object holder, Field field, int depth)
      throws ReflectiveOperationException {
    if (!names.contains(field.getName()))
      return;
    String path = holderPath + "." + field.getName();
    Class<?> type = field.getType();
    // What main would have made.
    if (field.get(holder) == null && Values.kindOf(type).equals("widget") && !Values.isOwn(type))
      field.set(holder, type.getConstructor().newInstance());
    if (field.get(holder) == null && type.isArray() && !Values.isScalar(cellTypeOf(type))) {
      Class<?> item = type.getComponentType();
      field.set(holder,
          item.isArray() ? Array.newInstance(item.getComponentType(), rows, cols)
                         : Array.newInstance(item, rows * cols));
    }
    Object value = field.get(holder);
    describeCells(path, field.getGenericType(), value);
    Map<String, Object> slot = slotOf(path, field.getGenericType(), value, null);
    if (Values.isScalar(type))
      scalars.add(path);
    if (Values.isScalar(type) && Modifier.isFinal(field.getModifiers()))
      return;
    if (slot.get("kind").equals("object") && holder != null)
      slot.put("members", peersOf(holderPath, holder, field));
    if (value == null && !Values.isScalar(type)
        && slot.get("kind").toString().matches("object|other")
        && ((List<?>) slot.get("members")).size() != 2)
      slot.put("kind", "unset");
    variables.add(slot);
    if (Values.kindOf(type).equals("object"))
      describeFields(path, value, depth + 1);
  }

  /** The other fields of its type, one of whose objects it may hold: the players, perhaps. */
  private static List<String> peersOf(String path, Object holder, Field field)
      throws IllegalAccessException {
    List<String> peers = new ArrayList<>();
    for (Field other : Values.fieldsOf(holder.getClass())) {
      if (!other.equals(field) && other.getType() == field.getType() && other.get(holder) != null)
        peers.add("@" + path + "." + other.getName());
    }
    return peers;
  }
}
