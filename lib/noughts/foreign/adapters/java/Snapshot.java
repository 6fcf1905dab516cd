package noughts;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.*;
import javax.swing.JComponent;

/** The state that a checker can reach, kept so that it can be put back before each call. */
final class Snapshot {
  private interface Step {
    void undo() throws IllegalAccessException;
  }

  private final List<Step> steps = new ArrayList<>();
  private final Map<Object, String> texts = new IdentityHashMap<>();
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Object> pending = new ArrayDeque<>();
  private final Set<String> names;

  /** It follows only the fields in `names`. */
  Snapshot(Collection<Object> roots, List<Field> statics, Set<String> names)
      throws IllegalAccessException {
    this.names = names;
    roots.forEach(this::follow);
    for (Field field : statics) keepField(null, field);
    while (!pending.isEmpty()) keep(pending.pop());
  }

  private void follow(Object value) {
    if (value != null
        && !(value instanceof String
            || value instanceof Number && value.getClass().getName().startsWith("java.lang"))
        && seen.add(value))
      pending.add(value);
  }

  private void keepField(Object owner, Field field) throws IllegalAccessException {
    Object value = field.get(owner);
    if (owner != null || !Modifier.isFinal(field.getModifiers())) {
      steps.add(() -> {
        Object now = field.get(owner);
        if (field.getType().isPrimitive() ? !value.equals(now) : value != now)
          field.set(owner, value);
      });
    }
    if (names.contains(field.getName()))
      follow(value);
  }

  @SuppressWarnings("unchecked")
  private void keep(Object value) throws IllegalAccessException {
    if (value.getClass().isArray()) {
      int length = Array.getLength(value);
      Object saved = Array.newInstance(value.getClass().getComponentType(), length);
      System.arraycopy(value, 0, saved, 0, length);
      steps.add(() -> System.arraycopy(saved, 0, value, 0, length));
      if (value instanceof Object[])
        Arrays.stream((Object[]) value).forEach(this::follow);
    } else if (value instanceof Collection) {
      Collection<Object> live = (Collection<Object>) value;
      List<Object> saved = new ArrayList<>(live);
      steps.add(() -> {
        if (saved.equals(new ArrayList<>(live)))
          return;
        if (live instanceof List && live.size() == saved.size()) {
          Collections.copy((List<Object>) live, saved);
        } else {
          live.clear();
          live.addAll(saved);
        }
      });
      saved.forEach(this::follow);
    } else if (value instanceof Map) {
      Map<Object, Object> live = (Map<Object, Object>) value;
      Map<Object, Object> saved = new LinkedHashMap<>(live);
      steps.add(() -> {
        if (saved.equals(live))
          return;
        live.clear();
        live.putAll(saved);
      });
      saved.values().forEach(this::follow);
    } else if (value instanceof StringBuilder) {
      String saved = value.toString();
      steps.add(() -> ((StringBuilder) value).replace(0, Integer.MAX_VALUE, saved));
    } else if (value instanceof JComponent) {
      keepWidget((JComponent) value);
    }
    for (Field field : Values.fieldsOf(value.getClass())) {
      if (!Values.isStatic(field))
        keepField(value, field);
    }
  }

  private void keepWidget(JComponent widget) {
    String text = Values.textOn(widget);
    boolean enabled = widget.isEnabled();
    texts.put(widget, text);
    steps.add(() -> {
      if (!Objects.equals(text, Values.textOn(widget)))
        Values.setTextOn(widget, text);
      widget.setEnabled(enabled);
    });
  }

  /** The texts that widgets show now, and did not. */
  List<String> newTexts() {
    List<String> changed = new ArrayList<>();
    texts.forEach((widget, text) -> {
      if (!Objects.equals(text, Values.textOn(widget)))
        changed.add(Values.textOn(widget));
    });
    changed.sort(Comparator.nullsFirst(Comparator.naturalOrder()));
    return changed;
  }

  void restore() throws IllegalAccessException {
    for (Step step : steps) step.undo();
  }
}
