package noughts;

import java.lang.reflect.*;
import java.util.*;
import java.util.stream.Collectors;
import javax.swing.AbstractButton;
import javax.swing.JLabel;
import javax.swing.text.JTextComponent;

/** Between symbols and boards as the command spells them, and values of the user's types. */
final class Values {
  /** A member of an enum, by its name. */
  static final class Member {
    final String name;

    Member(String name) {
      this.name = name;
    }
  }

  private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
    @Override
    protected List<Field> computeValue(Class<?> type) {
      List<Field> fields = new ArrayList<>();
      for (Class<?> each = type; isOwn(each); each = each.getSuperclass()) {
        for (Field field : each.getDeclaredFields()) {
          if (!field.isSynthetic() && field.trySetAccessible())
            fields.add(field);
        }
      }
      return fields;
    }
  };

  private Values() {}

  /** Whether the class is the user's. */
  static boolean isOwn(Class<?> type) {
    return type != null && !type.isArray()
        && type.getClassLoader() instanceof java.net.URLClassLoader;
  }

  /** Those that the user's classes declare, static ones too. */
  static List<Field> fieldsOf(Class<?> type) {
    return FIELDS.get(type);
  }

  static Field fieldOf(Class<?> type, String name) throws NoSuchFieldException {
    for (Field field : fieldsOf(type)) {
      if (field.getName().equals(name))
        return field;
    }
    throw new NoSuchFieldException(name);
  }

  static boolean isStatic(java.lang.reflect.Member member) {
    return Modifier.isStatic(member.getModifiers());
  }

  static Class<?> rawOf(Type type) {
    return type instanceof ParameterizedType ? (Class<?>) ((ParameterizedType) type).getRawType()
        : type instanceof Class              ? (Class<?>) type
                                             : Object.class;
  }

  /** The type of an array's or a list's items, or null. */
  static Type itemTypeOf(Type type) {
    if (!List.class.isAssignableFrom(rawOf(type)))
      return rawOf(type).getComponentType();
    return type instanceof ParameterizedType
        ? ((ParameterizedType) type).getActualTypeArguments()[0]
        : null;
  }

  /** The kind of a Slot that holds one such value. */
  static String kindOf(Type type) {
    Class<?> raw = rawOf(type);
    if (raw == char.class || raw == Character.class)
      return "char";
    if (raw == boolean.class || raw == Boolean.class)
      return "bool";
    if (raw.isPrimitive() || Number.class.isAssignableFrom(raw))
      return "int";
    if (raw == String.class || raw.isEnum())
      return raw.isEnum() ? "enum" : "text";
    if (AbstractButton.class.isAssignableFrom(raw) || JLabel.class.isAssignableFrom(raw))
      return "widget";
    return isOwn(raw) ? "object" : "other";
  }

  static boolean isScalar(Type type) {
    return !kindOf(type).matches("widget|object|other");
  }

  /** A value as --symbols spells it, or nothing. */
  static String spellingOf(Object value) {
    if (value == null)
      return "None";
    if (value instanceof Enum)
      return "@" + ((Enum<?>) value).getDeclaringClass().getSimpleName() + "."
          + ((Enum<?>) value).name();
    if (value instanceof Boolean)
      return "@" + value;
    if (value.equals('\0') || value instanceof Number)
      return value instanceof Number ? String.valueOf(((Number) value).longValue()) : "0";
    boolean text = value instanceof String || value instanceof Character;
    return text && value.toString().matches("[^\\x00-\\x1f]{0,60}") ? "'" + value + "'" : "";
  }

  static Object parse(String symbol) {
    if (symbol.matches("None|null|undefined"))
      return null;
    if (symbol.matches("@?(true|false)"))
      return symbol.endsWith("true");
    if (symbol.startsWith("@"))
      return new Member(symbol.substring(Math.max(symbol.lastIndexOf('.'), 0) + 1));
    return symbol.matches("['\"].*") ? symbol.substring(1, symbol.length() - 1).intern()
                                     : Long.valueOf(symbol);
  }

  /** The items of an array or a list; null for anything else. */
  static List<?> itemsOf(Object value) {
    if (value instanceof List)
      return (List<?>) value;
    if (value == null || !value.getClass().isArray())
      return null;
    List<Object> items = new ArrayList<>();
    for (int i = 0; i < Array.getLength(value); ++i) items.add(Array.get(value, i));
    return items;
  }

  static List<Object> flattened(Object grid) {
    List<Object> cells = new ArrayList<>();
    for (Object item : itemsOf(grid))
      cells.addAll(itemsOf(item) != null ? flattened(item) : Collections.singleton(item));
    return cells;
  }

  /** A symbol, or lists of them, as a value of the type. It fills `old` where that fits. */
  @SuppressWarnings("unchecked")
  static Object convert(Object value, Type type, Object old) {
    Class<?> raw = rawOf(type);
    if (!(value instanceof List) || isOwn(value.getClass()))
      return convertScalar(value, raw);
    List<?> items = (List<?>) value;
    if (raw == String.class)
      return items.stream().map(String::valueOf).collect(Collectors.joining());
    if (raw.isArray()) {
      Object array = old != null && Array.getLength(old) >= items.size()
          ? old
          : Array.newInstance(raw.getComponentType(), items.size());
      for (int i = 0; i < items.size(); ++i)
        Array.set(array, i, convert(items.get(i), raw.getComponentType(), Array.get(array, i)));
      return array;
    }
    List<Object> list = old instanceof ArrayList ? (List<Object>) old : new ArrayList<>();
    list.clear();
    for (Object item : items) list.add(convert(item, itemTypeOf(type), null));
    return list;
  }

  private static Object convertScalar(Object value, Class<?> raw) {
    if (value instanceof Member) {
      for (Object each : raw.isEnum() ? raw.getEnumConstants() : new Object[0]) {
        if (((Enum<?>) each).name().equals(((Member) value).name))
          return each;
      }
      throw new IllegalArgumentException(
          raw.getSimpleName() + " has no member " + ((Member) value).name);
    }
    if (value == null || raw.isInstance(value))
      return value;
    if (raw == String.class)
      return value.toString().intern();
    long number = value instanceof Boolean ? (value.equals(true) ? 1 : 0)
        : value instanceof Number          ? ((Number) value).longValue()
        : value instanceof Character       ? (Character) value
                                           : codeOf((String) value);
    if (!isScalar(raw))
      return null;
    if (raw == char.class || raw == Character.class)
      return (char) number;
    if (raw == boolean.class || raw == Boolean.class)
      return number != 0;
    if (raw == byte.class || raw == Byte.class)
      return (byte) number;
    if (raw == short.class || raw == Short.class)
      return (short) number;
    return raw == long.class || raw == Long.class ? (Object) number : (Object) (int) number;
  }

  /** A character holds a cell's number of two digits as a code that is no mark. */
  private static int codeOf(String text) {
    return text.length() > 1 ? 256 + Integer.parseInt(text) : text.isEmpty() ? 0 : text.charAt(0);
  }

  /** The text that a widget shows, or null. */
  static String textOn(Object widget) {
    if (widget instanceof AbstractButton)
      return ((AbstractButton) widget).getText();
    if (widget instanceof JTextComponent)
      return ((JTextComponent) widget).getText();
    return widget instanceof JLabel ? ((JLabel) widget).getText() : null;
  }

  static void setTextOn(Object widget, String text) {
    if (widget instanceof AbstractButton)
      ((AbstractButton) widget).setText(text);
    if (widget instanceof JTextComponent)
      ((JTextComponent) widget).setText(text);
    if (widget instanceof JLabel)
      ((JLabel) widget).setText(text);
  }

  /** An answer as text. Of what an object or a list holds, only the scalars count. */
  static String textOf(Object value) throws IllegalAccessException {
    if (value instanceof Optional)
      return textOf(((Optional<?>) value).orElse(null));
    if (value instanceof Enum)
      return ((Enum<?>) value).name();
    if (value instanceof Character && (Character) value < ' ')
      return String.valueOf((int) (Character) value);
    if (value == null || isScalar(value.getClass()))
      return String.valueOf(value);
    List<String> parts = new ArrayList<>();
    List<?> items = itemsOf(value);
    // The cells of the winning line say only that there is one.
    if (items != null && items.size() != 2)
      return items.isEmpty() ? "null" : "line";
    for (Object item : items != null ? items : List.of()) parts.add(textOf(item));
    for (Field field : fieldsOf(value.getClass())) {
      if (!isStatic(field) && isScalar(field.getType()))
        parts.add(field.getName() + "=" + textOf(field.get(value)));
    }
    return parts.isEmpty() ? "line" : String.join("|", parts);
  }
}
