package noughts;

import com.sun.source.tree.*;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Describes a method, a field or a statement as the Unit of conventions/facts.h. */
final class Outline extends TreeScanner<Void, Void> {
  private final String name;
  private final List<String> parameters = new ArrayList<>();
  private final Set<String> local = new LinkedHashSet<>();
  private final Set<String> uses = new LinkedHashSet<>();
  private final Set<String> binds = new LinkedHashSet<>();
  private final Set<String> mutates = new LinkedHashSet<>();
  private final Set<String> compared = new LinkedHashSet<>();
  private final Set<String> literals = new LinkedHashSet<>();
  private final Set<List<String>> flows = new LinkedHashSet<>();

  private Outline(String name) {
    this.name = name;
  }

  static Map<String, Object> unitOf(Tree tree, String name) {
    Outline outline = new Outline(name);
    if (tree instanceof MethodTree) {
      for (VariableTree each : ((MethodTree) tree).getParameters())
        outline.parameters.add(each.getName().toString());
      outline.local.addAll(outline.parameters);
    }
    outline.scan(tree instanceof MethodTree ? ((MethodTree) tree).getBody() : tree, null);
    if (tree instanceof VariableTree)
      outline.binds.add(((VariableTree) tree).getName().toString());
    return Json.object("name", name, "parameters", outline.parameters, "uses", outline.uses,
        "binds", outline.binds, "mutates", outline.mutates, "compared", outline.compared,
        "literals", outline.literals, "flows", outline.flows);
  }

  /** The last name in {@code this.board[0]}. */
  static String keyOf(Tree tree) {
    if (tree instanceof ArrayAccessTree)
      return keyOf(((ArrayAccessTree) tree).getExpression());
    if (tree instanceof MemberSelectTree)
      return ((MemberSelectTree) tree).getIdentifier().toString();
    if (tree instanceof MethodInvocationTree) {
      MethodInvocationTree call = (MethodInvocationTree) tree;
      return keyOf(
          keyOf(call.getMethodSelect()).equals("get") ? receiverOf(call) : call.getMethodSelect());
    }
    return tree instanceof IdentifierTree ? ((IdentifierTree) tree).getName().toString() : "";
  }

  private static Tree receiverOf(MethodInvocationTree call) {
    Tree callee = call.getMethodSelect();
    return callee instanceof MemberSelectTree ? ((MemberSelectTree) callee).getExpression() : null;
  }

  /** The literals and names whose values an expression may have, or hold. */
  private static List<String> sourcesOf(Tree tree) {
    List<String> sources = new ArrayList<>();
    if (tree instanceof LiteralTree) {
      sources.add(Values.spellingOf(((LiteralTree) tree).getValue()));
    } else if (tree instanceof ParenthesizedTree) {
      return sourcesOf(((ParenthesizedTree) tree).getExpression());
    } else if (tree instanceof TypeCastTree) {
      return sourcesOf(((TypeCastTree) tree).getExpression());
    } else if (tree instanceof ConditionalExpressionTree) {
      sources.addAll(sourcesOf(((ConditionalExpressionTree) tree).getTrueExpression()));
      sources.addAll(sourcesOf(((ConditionalExpressionTree) tree).getFalseExpression()));
    } else if (tree instanceof NewArrayTree && ((NewArrayTree) tree).getInitializers() != null) {
      for (Tree each : ((NewArrayTree) tree).getInitializers()) sources.addAll(sourcesOf(each));
    } else if (tree instanceof BinaryTree || tree instanceof UnaryTree) {
      sources.add(tree.getKind().toString().matches("PLUS|MINUS|.*INCREMENT") ? "#" : "");
    } else if (keyOf(tree).matches("valueOf|toString|forDigit")) {
      sources.add("#");
    } else if (!keyOf(tree).isEmpty()) {
      sources.add(keyOf(tree) + (tree instanceof ArrayAccessTree ? "[]" : ""));
    }
    sources.removeIf(String::isEmpty);
    return sources;
  }

  private void flow(String target, Tree value) {
    for (String source : sourcesOf(value))
      flows.add(List.of(target + (value instanceof NewArrayTree ? "[]" : ""), source));
  }

  private void assign(Tree target) {
    if (target instanceof MemberSelectTree || !local.contains(keyOf(target))
        || target instanceof ArrayAccessTree)
      (target instanceof ArrayAccessTree ? mutates : binds).add(keyOf(target));
  }

  @Override
  public Void visitVariable(VariableTree node, Void unused) {
    local.add(node.getName().toString());
    flow(node.getName().toString(), node.getInitializer());
    return scan(node.getInitializer(), null);
  }

  @Override
  public Void visitIdentifier(IdentifierTree node, Void unused) {
    if (!local.contains(keyOf(node)))
      uses.add(keyOf(node));
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree node, Void unused) {
    uses.add(keyOf(node));
    return super.visitMemberSelect(node, null);
  }

  @Override
  public Void visitLiteral(LiteralTree node, Void unused) {
    if (literals.size() < 500)
      literals.addAll(sourcesOf(node));
    return null;
  }

  @Override
  public Void visitAssignment(AssignmentTree node, Void unused) {
    assign(node.getVariable());
    boolean item = node.getVariable() instanceof ArrayAccessTree
        && !(node.getExpression() instanceof NewArrayTree);
    flow(keyOf(node.getVariable()) + (item ? "[]" : ""), node.getExpression());
    return super.visitAssignment(node, null);
  }

  @Override
  public Void visitCompoundAssignment(CompoundAssignmentTree node, Void unused) {
    assign(node.getVariable());
    return super.visitCompoundAssignment(node, null);
  }

  @Override
  public Void visitUnary(UnaryTree node, Void unused) {
    if (node.getKind().toString().endsWith("CREMENT"))
      assign(node.getExpression());
    return super.visitUnary(node, null);
  }

  @Override
  public Void visitBinary(BinaryTree node, Void unused) {
    if (node.getKind() == Tree.Kind.EQUAL_TO || node.getKind() == Tree.Kind.NOT_EQUAL_TO) {
      compared.addAll(sourcesOf(node.getLeftOperand()));
      compared.addAll(sourcesOf(node.getRightOperand()));
    }
    return super.visitBinary(node, null);
  }

  @Override
  public Void visitReturn(ReturnTree node, Void unused) {
    flow(name, node.getExpression());
    return super.visitReturn(node, null);
  }

  @Override
  public Void visitNewClass(NewClassTree node, Void unused) {
    String made = keyOf(node.getIdentifier());
    for (int i = 0; i < node.getArguments().size(); ++i)
      flow(made + "#" + i, node.getArguments().get(i));
    if (made.equals("JButton") && !node.getArguments().isEmpty())
      flow("text", node.getArguments().get(0));
    return super.visitNewClass(node, null);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree node, Void unused) {
    String method = keyOf(node.getMethodSelect());
    String receiver = keyOf(receiverOf(node));
    List<? extends ExpressionTree> arguments = node.getArguments();
    Tree last = arguments.isEmpty() ? null : arguments.get(arguments.size() - 1);
    if (method.matches("equals|equalsIgnoreCase|contains")) {
      compared.addAll(sourcesOf(last));
      compared.addAll(sourcesOf(receiverOf(node)));
    } else if (method.equals("fill") && arguments.size() == 2) {
      flow(keyOf(arguments.get(0)) + "[]", last);
    } else if (method.matches("add|set|put|remove|clear") && !receiver.isEmpty()) {
      flow(receiver + "[]", last);
      mutates.add(receiver);
    } else if (method.equals("setText")
        && !receiver.matches("(?i).*(label|status|field|message).*")) {
      flow("text", last);
    }
    if (method.equals("getText"))
      uses.add("text");
    for (int i = 0; i < arguments.size(); ++i) flow(method + "#" + i, arguments.get(i));
    return super.visitMethodInvocation(node, null);
  }

  @Override
  public Void visitEnhancedForLoop(EnhancedForLoopTree node, Void unused) {
    // A row is as good as its board, for what is written into it.
    if (node.getVariable().getType() instanceof ArrayTypeTree)
      flow(node.getVariable().getName().toString(), node.getExpression());
    return super.visitEnhancedForLoop(node, null);
  }
}
