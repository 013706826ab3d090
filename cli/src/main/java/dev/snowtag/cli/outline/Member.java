package dev.snowtag.cli.outline;

import java.util.List;

/**
 * A method or a constant.
 *
 * @param owner its class, with the package; the package alone where the outline cannot tell more
 * @param name as a tag has it, so that a constructor has the name of its class
 * @param line the line of its name
 * @param tokens its code, without comments and layout
 */
public record Member(
    String owner,
    String name,
    boolean isConstant,
    int firstLine,
    int line,
    int lastLine,
    List<String> tokens) {
  public boolean contains(int number) {
    return number >= firstLine && number <= lastLine;
  }

  /** Whether the two differ at most in their place. */
  public boolean readsLike(Member other) {
    return owner.equals(other.owner) && name.equals(other.name) && tokens.equals(other.tokens);
  }
}
