package dev.snowtag.tagging.caller;

/** A method as the source names it. */
final class SourceMethod {
  final String qualifiedName;

  /** Without the package. */
  final String shortName;

  private final SourceNames owner;

  SourceMethod(String packagePrefix, String shortName, SourceNames owner) {
    this.shortName = shortName;
    this.qualifiedName = packagePrefix + shortName;
    this.owner = owner;
  }

  /** The source's line that a frame of this method is at; zero or less where there is none. */
  int line(Frame frame) {
    return owner.line(frame);
  }

  /** A frame of this method, as a path has it. */
  String at(Frame frame) {
    int line = line(frame);
    return line > 0 ? qualifiedName + ":" + line : qualifiedName;
  }
}
