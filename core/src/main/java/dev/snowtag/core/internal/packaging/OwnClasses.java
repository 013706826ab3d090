package dev.snowtag.core.internal.packaging;

import static java.util.stream.Collectors.toSet;

import java.io.Serializable;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.SerializedLambda;
import java.net.URL;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the application's classes that a function can reach. The application is whatever shares a
 * jar or the top two packages with the function's classes, and whatever is in a folder.
 */
final class OwnClasses implements References.Listener {
  private final ClassFiles files;
  private final Set<String> jars = new HashSet<>();
  private final Set<String> topPackages = new HashSet<>();
  private final Map<String, Optional<OwnClass>> classes = new HashMap<>();
  private final Set<String> snowtagClasses = new HashSet<>();
  private final References references = new References(this);

  /** A queue in place of recursion, since chains of references can be thousands long. */
  private final Deque<Runnable> work = new ArrayDeque<>();

  OwnClasses(SerializedFunction function) {
    files =
        new ClassFiles(function.classes().stream().map(Class::getClassLoader).distinct().toList());
    function.classes().forEach(type -> addOrigin(Type.getInternalName(type)));
    function.lambdas().forEach(lambda -> addOrigin(lambda.getImplClass()));
    Set<String> capturingClasses =
        function.lambdas().stream().map(SerializedLambda::getCapturingClass).collect(toSet());
    for (Class<?> type : function.classes()) {
      // A serialisable class is checked against a digest of all its members.
      if (Serializable.class.isAssignableFrom(type)
          || !capturingClasses.contains(Type.getInternalName(type))) {
        type(Type.getInternalName(type));
      }
    }
    function.lambdas().forEach(this::lambda);
    while (!work.isEmpty()) {
      work.remove().run();
    }
  }

  /** Snowtag's classes that these refer to. */
  Set<String> snowtagClasses() {
    return snowtagClasses;
  }

  /** The class files, by the name of their entry in a jar. */
  Map<String, byte[]> classFiles() {
    Map<String, byte[]> entries = new HashMap<>();
    classes.forEach(
        (name, own) ->
            own.ifPresent(it -> entries.put(name + ".class", it.classFile(this::isAvailable))));
    return entries;
  }

  @Override
  public void type(String name) {
    own(name)
        .filter(OwnClass::needWhole)
        .ifPresent(own -> work.add(() -> references.scan(own.node())));
  }

  @Override
  public void staticMember(String owner, String name, String descriptor) {
    OwnClass own = own(owner).orElse(null);
    if (own == null) {
      return;
    }
    MethodNode method = own.method(name, descriptor).orElse(null);
    FieldNode field = own.field(name, descriptor).orElse(null);
    if (method != null) {
      need(own, method);
    } else if (field == null) {
      // It is inherited, and a whole class brings its supertypes.
      type(owner);
    } else if (own.need(field)) {
      references.scan(field);
      own.initializer().ifPresent(initializer -> need(own, initializer));
    }
  }

  private void lambda(SerializedLambda lambda) {
    // Its branches for the class's other lambdas are never taken, so it needs no scan.
    own(lambda.getCapturingClass())
        .ifPresent(
            capturing -> capturing.method("$deserializeLambda$", null).ifPresent(capturing::need));
    own(lambda.getCapturingClass()).ifPresent(this::initialize);
    type(lambda.getFunctionalInterfaceClass());
    references.mapMethodDesc(lambda.getInstantiatedMethodType());
    if (lambda.getImplMethodKind() == MethodHandleInfo.REF_invokeStatic) {
      staticMember(
          lambda.getImplClass(), lambda.getImplMethodName(), lambda.getImplMethodSignature());
    } else {
      type(lambda.getImplClass());
    }
  }

  private void need(OwnClass own, MethodNode method) {
    if (own.need(method)) {
      work.add(() -> references.scan(own.node(), method));
      initialize(own);
    }
  }

  /** Keeps an initialiser that does more than fill fields that nobody reads. */
  private void initialize(OwnClass own) {
    if (own.initializerHasEffects()) {
      own.initializer().ifPresent(initializer -> need(own, initializer));
    }
    own(own.node().superName).ifPresent(this::initialize);
  }

  private void addOrigin(String name) {
    if (ClassFiles.isSnowtag(name) || ClassFiles.isNeverUploaded(name)) {
      return;
    }
    URL file = files.find(name);
    if (file == null) {
      throw new IllegalArgumentException(
          "The function needs %s, which has no class file to upload. Was it generated at run time?"
              .formatted(name.replace('/', '.')));
    }
    jars.add(jarOf(file));
    topPackages.add(ClassFiles.topPackages(name, 2));
  }

  /** Takes in a class if it is the application's, at first with no members. */
  private Optional<OwnClass> own(String name) {
    if (ClassFiles.isSnowtag(name)) {
      snowtagClasses.add(name);
      return Optional.empty();
    }
    Optional<OwnClass> own = classes.get(name);
    if (own == null) {
      own =
          Optional.ofNullable(files.find(name))
              .filter(file -> belongsToApplication(name, file))
              .map(file -> new OwnClass(name, ClassFiles.read(file)));
      classes.put(name, own);
      own.ifPresent(it -> work.add(() -> neighbours(it.node()).forEach(this::own)));
    }
    return own;
  }

  /** The classes that the JVM and reflection load along with this one. */
  private static Stream<String> neighbours(ClassNode node) {
    Stream<String> declaring =
        node.innerClasses.stream().filter(it -> it.name.equals(node.name)).map(it -> it.outerName);
    return Stream.of(
            Stream.of(node.superName, node.nestHostClass, node.outerClass),
            node.interfaces.stream(),
            declaring)
        .flatMap(names -> names)
        .filter(Objects::nonNull);
  }

  private boolean belongsToApplication(String name, URL file) {
    return file.getProtocol().equals("file")
        || jars.contains(jarOf(file))
        || topPackages.contains(ClassFiles.topPackages(name, 2));
  }

  private boolean isAvailable(String name) {
    return ClassFiles.isJdk(name)
        || ClassFiles.isSnowtag(name)
        || classes.getOrDefault(name, Optional.empty()).isPresent();
  }

  private static String jarOf(URL file) {
    String text = file.toString();
    return text.substring(0, text.lastIndexOf("!/") + 1);
  }
}
