package dev.snowtag.tagging.caller;

/** Undoes the names that the Java, Scala and Kotlin compilers give methods. */
final class MethodNames {
  private static final String[] LAMBDA_PREFIXES = {"lambda$", "$anonfun$"};

  private MethodNames() {}

  /** A constructor has its class's name, and a static initialiser is {@code static}. */
  static String inSource(String binaryName, String className) {
    String name = binaryName;
    for (String prefix : LAMBDA_PREFIXES) {
      name = name.startsWith(prefix) ? name.substring(prefix.length()) : name;
    }
    // Scala makes a private method public as com$acme$Job$$load.
    int expanded = name.indexOf("$" + className + "$$");
    name = expanded > 0 ? name.substring(expanded + className.length() + 3) : name;
    boolean isEncoded = name.indexOf('$') >= 0 && ScalaNames.isEncoded(name);
    name =
        isEncoded ? ScalaNames.decode(name) : withoutSuffix(name.replace("_delegate$lambda", "$"));
    switch (name) {
      case "<init>":
      case "new":
      case "$init":
      case "_init_":
      case "delayedEndpoint": // the body of a Scala App
        return className;
      case "<clinit>":
        return "static";
      case "null": // javac 8 and ecj leave the enclosing method out of some lambdas' names
        return "lambda";
      default:
        return name.isEmpty() || Character.isDigit(name.charAt(0)) ? "lambda" : name;
    }
  }

  /** Such as {@code $0}, {@code $default}, {@code $lambda-1} or Kotlin's hash after a hyphen. */
  private static String withoutSuffix(String name) {
    boolean kotlinSentence = name.indexOf(' ') >= 0;
    for (int i = 1; i < name.length(); i++) {
      if (name.charAt(i) == '$' || (name.charAt(i) == '-' && !kotlinSentence)) {
        return name.substring(0, i);
      }
    }
    return name;
  }
}
