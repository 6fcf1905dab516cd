package noughts;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes maps, collections and scalars as JSON, for which the JDK has nothing. */
final class Json {
  private Json() {}

  /** A map from keys and values in turn. */
  static Map<String, Object> object(Object... fields) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < fields.length; i += 2) map.put((String) fields[i], fields[i + 1]);
    return map;
  }

  static String write(Object value) {
    if (value instanceof Map) {
      Map<?, ?> fields = (Map<?, ?>) value;
      return fields.keySet()
          .stream()
          .map(key -> write(key) + ":" + write(fields.get(key)))
          .collect(Collectors.joining(",", "{", "}"));
    }
    if (value instanceof Collection) {
      return ((Collection<?>) value)
          .stream()
          .map(Json::write)
          .collect(Collectors.joining(",", "[", "]"));
    }
    if (!(value instanceof String))
      return String.valueOf(value);
    StringBuilder text = new StringBuilder("\"");
    for (char c : ((String) value).toCharArray())
      text.append(c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
    return text.append('"').toString();
  }
}
