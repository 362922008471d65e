import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Says what a rename edits in Java, by javac. bench/accuracy/oracle_rename.go has the protocol.
 *
 * <p>All of a checkout's sources, tests included, are compiled together and without libraries. A
 * name that javac cannot settle for want of one is neither required nor wrong. A method that
 * overrides one of the JDK's cannot be renamed, and a constructor is renamed with its type.
 */
public final class JavaRename {
  private static final Pattern TOKEN =
      Pattern.compile("//.*|/\\*(?s:.*?)\\*/|\\p{javaJavaIdentifierPart}+");
  private static final Pattern ID = Pattern.compile("\"id\":(\\d+)");

  private record Site(String path, long line) {
    @Override
    public String toString() {
      return "[" + quote(path) + "," + line + "]";
    }
  }

  /** A relation from each key to a set. */
  private static final class Links<K, V> {
    private final Map<K, Set<V>> sets = new HashMap<>();

    void add(K key, V value) {
      sets.computeIfAbsent(key, absent -> new LinkedHashSet<>()).add(value);
    }

    Set<V> of(K key) {
      return sets.getOrDefault(key, Set.of());
    }
  }

  private final Trees trees;
  private final Elements elements;
  private final List<String> files = new ArrayList<>();
  private final Map<Element, Site> declarations = new LinkedHashMap<>();
  private final Links<Element, Site> uses = new Links<>();
  private final Links<Name, Site> unsettled = new Links<>();
  private final Links<Element, Element> callees = new Links<>();
  /** From a type to its subtypes, and from a method to its overriders. */
  private final Links<Element, Element> below = new Links<>();
  /** Between a method and those that it overrides, both ways. */
  private final Links<Element, Element> tied = new Links<>();

  private JavaRename(Path checkout) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager manager =
        compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    List<String> options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW");
    JavacTask task =
        (JavacTask)
            compiler.getTask(
                null,
                manager,
                diagnostic -> {},
                options,
                null,
                manager.getJavaFileObjectsFromPaths(sources(checkout)));
    trees = Trees.instance(task);
    elements = task.getElements();
    Iterable<? extends CompilationUnitTree> units = task.parse();
    task.analyze();
    for (CompilationUnitTree unit : units) {
      // Of two files that declare one class, javac analyses only the first.
      if (unit.getTypeDecls().stream().allMatch(type -> isAnalysed(unit, type))) {
        Path file = checkout.relativize(Path.of(unit.getSourceFile().toUri()));
        files.add(file.toString().replace('\\', '/'));
        new Scanner(unit, files.get(files.size() - 1)).scan(unit, null);
      }
    }
    ElementFilter.typesIn(declarations.keySet()).forEach(this::relate);
  }

  public static void main(String[] args) throws IOException {
    if (args.length != 3 || !List.of("candidates", "truth").contains(args[0])) {
      System.err.println("usage: JavaRename candidates|truth CHECKOUT ROOT");
      System.exit(2);
    }
    JavaRename oracle = new JavaRename(Path.of(args[1]).toRealPath());
    List<Element> all = List.copyOf(oracle.declarations.keySet());
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    if (args[0].equals("truth")) {
      String sample = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
      ID.matcher(sample)
          .results()
          .forEach(id -> out.println(oracle.truth(all.get(Integer.parseInt(id.group(1))))));
      return;
    }
    oracle.files.forEach(file -> out.println("{\"file\":" + quote(file) + "}"));
    Path root = Path.of("top", args[2]).normalize();
    for (int id = 0; id < all.size(); id++) {
      Element e = all.get(id);
      if (oracle.isCandidate(e) && Path.of("top", oracle.declarations.get(e).path).startsWith(root)) {
        out.println("{" + oracle.describe(e) + ",\"id\":" + id + "}");
      }
    }
  }

  private static List<Path> sources(Path checkout) throws IOException {
    try (Stream<Path> paths = Files.walk(checkout)) {
      return paths
          .filter(path -> path.toString().endsWith(".java") && !path.endsWith("module-info.java"))
          .filter(Files::isRegularFile)
          .sorted()
          .toList();
    }
  }

  private static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  private boolean isAnalysed(CompilationUnitTree unit, Tree type) {
    Element e = trees.getElement(new TreePath(new TreePath(unit), type));
    return !(type instanceof ClassTree) || e != null && trees.getTree(e) == type;
  }

  private boolean isCandidate(Element e) {
    for (Element outer = e.getEnclosingElement();
        outer.getKind() != ElementKind.PACKAGE;
        outer = outer.getEnclosingElement()) {
      if (!(outer instanceof TypeElement)) {
        return false;
      }
    }
    return e.getKind() != ElementKind.CONSTRUCTOR
        && !e.getSimpleName().isEmpty()
        && declarations.keySet().containsAll(reach(tied, e));
  }

  private String describe(Element e) {
    Site site = declarations.get(e);
    String kind = e instanceof TypeElement ? "type" : e.getKind().isField() ? "field" : "method";
    boolean family = !below.of(e).isEmpty() || !tied.of(e).isEmpty();
    return "\"name\":%s,\"path\":%s,\"line\":%s,\"kind\":\"%s\",\"family\":%s"
        .formatted(quote(e.getSimpleName().toString()), quote(site.path), site.line, kind, family);
  }

  private String truth(Element e) {
    Set<Element> renamed = reach(tied, e);
    renamed.addAll(ElementFilter.constructorsIn(e.getEnclosedElements()));
    Set<Site> rename = sites(renamed);
    renamed.forEach(member -> rename.addAll(uses.of(member)));
    Set<Element> implementations = reach(below, e);
    implementations.remove(e);
    return "{%s,\"rename\":%s,\"aliased\":%s,\"implementations\":%s,\"callees\":%s}"
        .formatted(
            describe(e),
            rename,
            unsettled.of(e.getSimpleName()),
            sites(implementations),
            sites(callees.of(e).stream().map(this::declaredCallee).toList()));
  }

  /** Turns a constructor that the compiler supplies into its type. */
  private Element declaredCallee(Element e) {
    boolean supplied = e.getKind() == ElementKind.CONSTRUCTOR && !declarations.containsKey(e);
    return supplied ? e.getEnclosingElement() : e;
  }

  private Set<Site> sites(Collection<Element> some) {
    return some.stream()
        .filter(declarations::containsKey)
        .map(declarations::get)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private static Set<Element> reach(Links<Element, Element> links, Element start) {
    Set<Element> found = new LinkedHashSet<>(List.of(start));
    for (Deque<Element> queue = new ArrayDeque<>(found); !queue.isEmpty(); ) {
      links.of(queue.remove()).stream().filter(found::add).forEach(queue::add);
    }
    return found;
  }

  /** Ties a type to its bases, and each method that it has to those that it overrides there. */
  private void relate(TypeElement type) {
    Links<Name, ExecutableElement> methods = new Links<>();
    Set<TypeElement> ancestors = new LinkedHashSet<>();
    addAncestors(type, ancestors);
    for (TypeElement ancestor : ancestors) {
      if (ancestor != type) {
        below.add(ancestor, type);
      }
      for (ExecutableElement method : ElementFilter.methodsIn(ancestor.getEnclosedElements())) {
        methods.add(method.getSimpleName(), method);
      }
    }
    for (Set<ExecutableElement> namesakes : methods.sets.values()) {
      for (ExecutableElement method : namesakes) {
        for (ExecutableElement base : namesakes) {
          if (elements.overrides(method, base, type)) {
            below.add(base, canonical(method));
            tied.add(base, canonical(method));
            tied.add(canonical(method), base);
          }
        }
      }
    }
    for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
      if (canonical(method) != method && declarations.containsKey(method)) {
        tied.add(method, canonical(method));
        tied.add(canonical(method), method);
      }
    }
  }

  private static void addAncestors(TypeElement type, Set<TypeElement> found) {
    if (!found.add(type)) {
      return;
    }
    List<TypeMirror> bases = new ArrayList<>(type.getInterfaces());
    bases.add(type.getSuperclass());
    for (TypeMirror base : bases) {
      if (base.getKind() == TypeKind.DECLARED) {
        addAncestors((TypeElement) ((DeclaredType) base).asElement(), found);
      }
    }
  }

  /** Turns the accessor of a record's component into its field. */
  private static Element canonical(Element e) {
    return e instanceof ExecutableElement method && method.getParameters().isEmpty()
        ? component(e.getEnclosingElement(), e)
        : e;
  }

  private static Element component(Element type, Element namesake) {
    if (type.getKind() == ElementKind.RECORD) {
      for (Element field : ElementFilter.fieldsIn(type.getEnclosedElements())) {
        if (field.getSimpleName().equals(namesake.getSimpleName())) {
          return field;
        }
      }
    }
    return namesake;
  }

  /** Collects the declarations, uses and calls of one file. */
  private final class Scanner extends TreePathScanner<Void, Void> {
    private final CompilationUnitTree unit;
    private final String path;
    private final String text;
    private final Deque<Element> methods = new ArrayDeque<>();

    Scanner(CompilationUnitTree unit, String path) throws IOException {
      this.unit = unit;
      this.path = path;
      text = unit.getSourceFile().getCharContent(true).toString();
    }

    private int start(Tree tree) {
      return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    /** Is negative for a tree that the compiler made up. */
    private int end(Tree tree) {
      return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    private Site site(int offset) {
      return new Site(path, unit.getLineMap().getLineNumber(offset));
    }

    private Element element(Tree child) {
      return trees.getElement(new TreePath(getCurrentPath(), child));
    }

    private void declare(Element e, Name name, Tree tree, ModifiersTree modifiers) {
      Matcher token = TOKEN.matcher(text);
      token.region(Math.max(start(tree), end(modifiers)), text.length());
      while (token.find()) {
        if (name.contentEquals(token.group())) {
          declarations.put(e, site(token.start()));
          return;
        }
      }
    }

    @Override
    public Void visitClass(ClassTree tree, Void none) {
      Element e = trees.getElement(getCurrentPath());
      if (e != null && getCurrentPath().getParentPath().getLeaf() instanceof NewClassTree made) {
        declarations.put(e, site(Math.max(start(made.getIdentifier()), start(made))));
      } else if (e != null) {
        declare(e, tree.getSimpleName(), tree, tree.getModifiers());
      }
      return super.visitClass(tree, none);
    }

    @Override
    public Void visitMethod(MethodTree tree, Void none) {
      Element e = trees.getElement(getCurrentPath());
      if (e == null || end(tree) < 0) {
        return null;
      }
      Element named = e.getKind() == ElementKind.CONSTRUCTOR ? e.getEnclosingElement() : e;
      declare(e, named.getSimpleName(), tree, tree.getModifiers());
      methods.push(e);
      super.visitMethod(tree, none);
      methods.pop();
      return null;
    }

    @Override
    public Void visitVariable(VariableTree tree, Void none) {
      Element e = trees.getElement(getCurrentPath());
      if (e != null && e.getKind().isField()) {
        declare(e, tree.getName(), tree, tree.getModifiers());
      }
      return super.visitVariable(tree, none);
    }

    @Override
    public Void visitImport(ImportTree tree, Void none) {
      if (tree.isStatic()
          && tree.getQualifiedIdentifier() instanceof MemberSelectTree name
          && element(name.getExpression()) instanceof TypeElement owner) {
        for (Element member : elements.getAllMembers(owner)) {
          if (member.getSimpleName().equals(name.getIdentifier())) {
            uses.add(member, site(end(name) - 1));
          }
        }
      }
      return super.visitImport(tree, none);
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void none) {
      if (!tree.getName().contentEquals("this") && !tree.getName().contentEquals("super")) {
        use(tree, tree.getName());
      }
      return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void none) {
      use(tree, tree.getIdentifier());
      return super.visitMemberSelect(tree, none);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree tree, Void none) {
      use(tree, tree.getName());
      return super.visitMemberReference(tree, none);
    }

    private void use(Tree tree, Name name) {
      if (!text.startsWith(name.toString(), end(tree) - name.length())) {
        return;
      }
      Element e = trees.getElement(getCurrentPath());
      Site site = site(end(tree) - 1);
      if (e == null || e.asType().getKind() == TypeKind.ERROR && e instanceof TypeElement) {
        unsettled.add(name, site);
      } else if (getCurrentPath().getParentPath().getLeaf() instanceof MethodInvocationTree call
          && call.getMethodSelect() == tree
          && isGuess(e, call.getArguments())) {
        unsettled.add(name, site);
      } else if (e.getKind() == ElementKind.PARAMETER && isCompact(e.getEnclosingElement())) {
        uses.add(component(e.getEnclosingElement().getEnclosingElement(), e), site);
      } else {
        uses.add(canonical(e), site);
      }
    }

    /** Reports whether javac chose among overloads by an argument of unknown type. */
    private boolean isGuess(Element method, List<? extends ExpressionTree> arguments) {
      return arguments.stream()
              .map(argument -> trees.getTypeMirror(new TreePath(getCurrentPath(), argument)))
              .anyMatch(type -> type == null || type.getKind() == TypeKind.ERROR)
          && method.getEnclosingElement().getEnclosedElements().stream()
              .anyMatch(e -> e != method && e.getSimpleName().equals(method.getSimpleName()));
    }

    /** Reports whether a constructor takes its parameters from the head of its record. */
    private boolean isCompact(Element constructor) {
      return trees.getTree(constructor) instanceof MethodTree tree
          && constructor.getKind() == ElementKind.CONSTRUCTOR
          && tree.getParameters().stream().allMatch(parameter -> start(parameter) < start(tree));
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, Void none) {
      if (end(tree) >= 0) {
        call(element(tree.getMethodSelect()));
      }
      return super.visitMethodInvocation(tree, none);
    }

    @Override
    public Void visitNewClass(NewClassTree tree, Void none) {
      Element constructor = trees.getElement(getCurrentPath());
      call(tree.getClassBody() == null ? constructor : baseConstructor(tree, constructor));
      return super.visitNewClass(tree, none);
    }

    /** Returns what an anonymous class's constructor calls: that of its base, or its interface. */
    private Element baseConstructor(NewClassTree tree, Element constructor) {
      Element base = element(tree.getIdentifier());
      if (constructor == null
          || trees.getTree(constructor) == null
          || base == null
          || base.getKind().isInterface()) {
        return base;
      }
      List<Element> called = new ArrayList<>();
      new TreePathScanner<Void, Void>() {
        @Override
        public Void visitMethodInvocation(MethodInvocationTree call, Void none) {
          called.add(trees.getElement(getCurrentPath()));
          return null;
        }
      }.scan(trees.getPath(constructor), null);
      return called.isEmpty() ? base : called.get(0);
    }

    private void call(Element callee) {
      if (callee != null) {
        Element target = declarations.containsKey(callee) ? callee : canonical(callee);
        methods.forEach(method -> callees.add(method, target));
      }
    }
  }
}
