package dev.snowtag.cli.outline;

import com.github.javaparser.JavaParser;
import com.github.javaparser.JavaToken;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.Range;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.EnumDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.InitializerDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A lambda or an anonymous class is part of the member that it stands in, as it is in a tag. */
record JavaOutline(List<Member> members) implements Outline {
  static Optional<Outline> of(String code) {
    ParserConfiguration options =
        new ParserConfiguration()
            .setLanguageLevel(ParserConfiguration.LanguageLevel.BLEEDING_EDGE)
            .setAttributeComments(false);
    // Only the grammar matters here, and the checks beyond it take most of a cold parser's time.
    options.getProcessors().clear();
    ParseResult<CompilationUnit> parsed = new JavaParser(options).parse(code);
    if (!parsed.isSuccessful()) {
      return Optional.empty();
    }
    List<Member> members = new ArrayList<>();
    parsed.getResult().orElseThrow().getTypes().forEach(type -> addMembers(type, members));
    return Optional.of(new JavaOutline(members));
  }

  private static void addMembers(TypeDeclaration<?> type, List<Member> members) {
    String owner = type.getFullyQualifiedName().orElse(type.getNameAsString());
    if (type instanceof EnumDeclaration enumeration) {
      enumeration
          .getEntries()
          .forEach(it -> members.add(member(owner, it.getNameAsString(), true, it, it)));
    }
    for (BodyDeclaration<?> body : type.getMembers()) {
      if (body instanceof TypeDeclaration<?> nested) {
        addMembers(nested, members);
      } else if (body instanceof FieldDeclaration field) {
        for (VariableDeclarator variable : field.getVariables()) {
          if (variable.getInitializer().isPresent()) {
            members.add(member(owner, variable.getNameAsString(), true, variable, variable));
          }
        }
      } else if (body instanceof InitializerDeclaration block) {
        String name = block.isStatic() ? "static" : type.getNameAsString();
        members.add(member(owner, name, false, block, block));
      } else if (body instanceof NodeWithSimpleName<?> method) {
        members.add(member(owner, method.getNameAsString(), false, method.getName(), body));
      }
    }
  }

  private static Member member(String owner, String name, boolean isConstant, Node at, Node code) {
    List<String> tokens = new ArrayList<>();
    for (JavaToken token : code.getTokenRange().orElseThrow()) {
      if (!token.getCategory().isWhitespaceOrComment()) {
        // A text block has the line ends of its checkout.
        tokens.add(token.getText().replace("\r", ""));
      }
    }
    Range range = code.getRange().orElseThrow();
    int line = at.getBegin().orElseThrow().line;
    return new Member(owner, name, isConstant, range.begin.line, line, range.end.line, tokens);
  }

  @Override
  public List<Member> named(String method) {
    return members.stream()
        .filter(it -> !it.isConstant() && method.equals(it.owner() + "." + it.name()))
        .toList();
  }
}
