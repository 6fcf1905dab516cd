package noughts;

import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.*;

/** Compiles a file, with those beside it that it names, and outlines them. */
final class Sources {
  /** A reason, for the user, why the target cannot be run. */
  static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refusal(String why) {
      super(why);
    }
  }

  /** A file's text, under any name. */
  private static final class Source extends SimpleJavaFileObject {
    final Path path;
    final String text;

    Source(Path path, String text) {
      super(path.toUri(), Kind.SOURCE);
      this.path = path;
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean lenient) {
      return text;
    }

    @Override
    public boolean isNameCompatible(String name, Kind kind) {
      return !name.endsWith("-info");
    }
  }

  /** The calls that reach the outside world, and what is called in their place. */
  private static final Map<String, String> OUTSIDE = Map.of("System.exit", "exit", "Thread.sleep",
      "sleep", "JOptionPane.showMessageDialog", "show", "JOptionPane.showConfirmDialog", "confirm",
      "JOptionPane.showOptionDialog", "confirm", "JOptionPane.showInputDialog", "ask");

  final List<Map<String, Object>> units = new ArrayList<>();
  /** Those of constructors that may be given up, by their numbers. */
  final List<Map<String, Object>> statements = new ArrayList<>();
  final List<Class<?>> classes = new ArrayList<>();
  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final Set<String> declared = new HashSet<>();
  private final Set<String> named = new HashSet<>();
  private final List<Source> originals = new ArrayList<>();
  private final List<Source> edited = new ArrayList<>();

  Sources(Path file, Path scratch) throws IOException, ClassNotFoundException {
    Path root = read(file);
    List<Path> others;
    try (Stream<Path> paths = Files.walk(root, root.equals(file.getParent()) ? 2 : 8)) {
      others = paths.limit(5000)
                   .filter(path -> path.toString().endsWith(".java"))
                   .sorted(Comparator.comparing(path -> !path.getParent().equals(file.getParent())))
                   .collect(Collectors.toList());
    } catch (java.io.UncheckedIOException unreadable) {
      others = List.of();
    }
    for (int before = 0; before != originals.size();) {
      before = originals.size();
      for (Path other : others) {
        String name = other.getFileName().toString().replace(".java", "");
        if (named.contains(name) && !other.equals(file) && declared.add(name))
          read(other);
      }
    }
    Path out = Files.createDirectories(scratch.resolve("classes"));
    // The user's own text gives the message, and serves where a stand-in lacks something.
    String error = compile(edited, out) == null ? null : compile(originals, out);
    if (error != null)
      throw new Refusal("it does not compile: " + error);
    load(out);
  }

  private static List<String> classPath() {
    String given = System.getenv("CLASSPATH");
    return given == null ? List.of() : List.of(given.split(File.pathSeparator));
  }

  private String compile(List<Source> sources, Path out) {
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    String path =
        Stream.concat(Stream.of(System.getProperty("java.class.path")), classPath().stream())
            .collect(Collectors.joining(File.pathSeparator));
    List<String> options = List.of("-d", out.toString(), "-parameters", "-proc:none", "-nowarn",
        "-implicit:none", "-cp", path);
    if (compiler.getTask(null, null, problems, options, null, sources).call())
      return null;
    for (Diagnostic<? extends JavaFileObject> each : problems.getDiagnostics()) {
      if (each.getKind() != Diagnostic.Kind.ERROR)
        continue;
      String name = each.getSource() == null
          ? ""
          : Path.of(each.getSource().toUri()).getFileName() + ":" + each.getLineNumber() + ": ";
      return name + "error: " + each.getMessage(Locale.ROOT).replaceAll("\\s+", " ");
    }
    return "the compiler gives no reason";
  }

  private void load(Path out) throws IOException, ClassNotFoundException {
    List<URL> urls = new ArrayList<>(List.of(out.toUri().toURL()));
    for (String each : classPath()) urls.add(Path.of(each).toUri().toURL());
    ClassLoader loader =
        new URLClassLoader(urls.toArray(new URL[0]), Sources.class.getClassLoader());
    try (Stream<Path> paths = Files.walk(out)) {
      for (Path path : paths.filter(Files::isRegularFile).sorted().collect(Collectors.toList()))
        classes.add(Class.forName(
            out.relativize(path).toString().replaceAll("\\.class$", "").replace('/', '.'), false,
            loader));
    }
  }

  /** Gives the folder in which its packages begin. */
  private Path read(Path path) throws IOException {
    byte[] bytes = Files.readAllBytes(path);
    String encoding = System.getenv("NOUGHTS_ENCODING");
    if (encoding.isEmpty())
      encoding = bytes.length > 0 && (bytes[0] & 0xfe) == 0xfe ? "UTF-16" : "UTF-8";
    Source source = new Source(path, new String(bytes, encoding).replaceFirst("^\ufeff", " "));
    JavacTask task = (JavacTask) compiler.getTask(
        null, null, new DiagnosticCollector<>(), null, null, List.of(source));
    CompilationUnitTree tree = task.parse().iterator().next();
    FileReader reader = new FileReader(source, tree, Trees.instance(task).getSourcePositions());
    for (ImportTree each : tree.getImports())
      named.addAll(List.of(each.getQualifiedIdentifier().toString().split("\\.")));
    reader.scan(tree.getTypeDecls(), null);
    originals.add(source);
    edited.add(new Source(path, reader.editedText()));
    Path root = path.getParent();
    String inside =
        tree.getPackageName() == null ? "" : tree.getPackageName().toString().replace('.', '/');
    if (inside.isEmpty() || !root.endsWith(inside))
      return root;
    for (int i = inside.split("/").length; i > 0; --i) root = root.getParent();
    return root;
  }

  /** Outlines one file, and replaces its calls of the outside world. No line moves. */
  private final class FileReader extends TreeScanner<Void, ClassTree> {
    private final Source source;
    private final CompilationUnitTree tree;
    private final SourcePositions positions;
    /** By where each starts: the text to put there, and how much to take out. */
    private final TreeMap<Integer, String> insertions = new TreeMap<>();
    private final Map<Integer, Integer> cuts = new HashMap<>();

    FileReader(Source source, CompilationUnitTree tree, SourcePositions positions) {
      this.source = source;
      this.tree = tree;
      this.positions = positions;
    }

    String editedText() {
      StringBuilder text = new StringBuilder(source.text);
      insertions.descendingMap().forEach(
          (at, each) -> text.replace(at, cuts.getOrDefault(at, at), each));
      return text.toString();
    }

    private int start(Tree node) {
      return (int) Math.max(0, positions.getStartPosition(tree, node));
    }

    private int end(Tree node) {
      return (int) Math.max(start(node), positions.getEndPosition(tree, node));
    }

    private void insert(int at, String text) {
      insertions.merge(at, text, String::concat);
    }

    private void replace(Tree node, String text) {
      // The variables of one declaration share its type.
      if (cuts.put(start(node), end(node)) == null)
        insert(start(node), text);
    }

    private Map<String, Object> unitOf(Tree node, String name, String role, String title) {
      Map<String, Object> unit = Outline.unitOf(node, name);
      unit.putAll(Json.object("role", role, "title", title, "file", source.path.toString(), "line",
          tree.getLineMap().getLineNumber(start(node))));
      return unit;
    }

    @Override
    public Void visitClass(ClassTree node, ClassTree outer) {
      String name = node.getSimpleName().toString();
      declared.add(name);
      units.add(Json.object("role", "class", "title", name, "file", source.path.toString()));
      for (Tree member : node.getMembers()) {
        if (member instanceof MethodTree) {
          String method = ((MethodTree) member).getName().toString();
          boolean makes = method.equals("<init>");
          units.add(unitOf(member, makes ? name : method, makes ? "constructor" : "function",
              makes || name.isEmpty() ? "" : name + "." + method));
        } else if (!(member instanceof ClassTree)) {
          units.add(unitOf(member, "", "statement", ""));
        }
      }
      return super.visitClass(node, node);
    }

    @Override
    public Void visitMethod(MethodTree node, ClassTree owner) {
      if (node.getName().contentEquals("<init>") && node.getBody() != null) {
        // What is assigned inside a try is not surely assigned after it.
        Set<String> assignedOnce = new HashSet<>();
        for (Tree each :
            Stream.concat(owner.getMembers().stream(), node.getBody().getStatements().stream())
                .collect(Collectors.toList())) {
          VariableTree variable = each instanceof VariableTree ? (VariableTree) each : null;
          if (variable != null && variable.getInitializer() == null
              && (variable.getModifiers().getFlags().contains(Modifier.FINAL)
                  || !owner.getMembers().contains(each)))
            assignedOnce.add(variable.getName().toString());
        }
        for (StatementTree statement : node.getBody().getStatements())
          guard(statement, assignedOnce);
      }
      return super.visitMethod(node, owner);
    }

    private void guard(StatementTree statement, Set<String> assignedOnce) {
      Map<String, Object> unit = unitOf(statement, "", "statement", "");
      String text = source.text.substring(start(statement), end(statement));
      if (statement instanceof VariableTree || statement instanceof ClassTree
          || text.matches("(?s)(this|super)\\s*\\(.*")
          || !Collections.disjoint((Set<?>) unit.get("binds"), assignedOnce))
        return;
      unit.put("text", text.lines().findFirst().orElse(""));
      insert(start(statement), "try { ");
      insert(end(statement),
          " } catch (Throwable noughts$) { if (!noughts.Outside.giveUp(" + statements.size()
              + ", noughts$)) throw noughts$; }");
      statements.add(unit);
    }

    @Override
    public Void visitWhileLoop(WhileLoopTree node, ClassTree owner) {
      if (node.getStatement() instanceof BlockTree)
        insert(start(node.getStatement()) + 1, "noughts.Outside.tick();");
      return super.visitWhileLoop(node, owner);
    }

    @Override
    public Void visitIdentifier(IdentifierTree node, ClassTree owner) {
      named.add(node.getName().toString());
      if (node.getName().contentEquals("JFrame"))
        replace(node, "noughts.Window");
      return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree node, ClassTree owner) {
      String name = node.toString().replace("javax.swing.", "");
      if (!name.equals("JFrame") && !OUTSIDE.containsKey(name))
        return super.visitMemberSelect(node, owner);
      replace(
          node, name.equals("JFrame") ? "noughts.Window" : "noughts.Outside." + OUTSIDE.get(name));
      return null;
    }
  }
}
