package dev.snowtag.emulator.internal.script;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Parses blocks, branches and loops into steps. */
final class ScriptParser {
  private static final int MAX_DEPTH = 200;
  private static final List<String> LIST_ENDS =
      List.of("END", "ELSE", "ELSEIF", "WHEN", "EXCEPTION", "UNTIL");

  private final TokenCursor cursor;
  private final SimpleSteps simple;
  private int depth;

  ScriptParser(TokenCursor cursor) {
    this.cursor = cursor;
    this.simple = new SimpleSteps(cursor);
  }

  Step block() {
    List<Step> declarations = new ArrayList<>();
    while (!cursor.accept("BEGIN")) {
      if (!cursor.accept("DECLARE")) {
        declarations.add(placed(simple::declaration));
      }
    }
    List<Step> steps = steps();
    List<Raised.Handler> handlers = new ArrayList<>();
    if (cursor.accept("EXCEPTION")) {
      while (cursor.accept("WHEN")) {
        handlers.add(handler());
      }
    }
    cursor.expect("END");
    Step body = inOrder(steps.stream().map(ScriptParser::continuing).toList());
    return around -> {
      Frame declared = around.inner();
      declarations.forEach(it -> it.run(declared));
      Frame frame = declared.inner();
      frame.handlers = handlers;
      try {
        return body.run(frame);
      } catch (Raised e) {
        return e.handleAndExit(frame);
      }
    };
  }

  private Raised.Handler handler() {
    List<String> names = new ArrayList<>();
    do {
      names.add(cursor.identifier());
    } while (cursor.accept("OR"));
    boolean continues = !cursor.accept("EXIT") && cursor.accept("CONTINUE");
    cursor.expect("THEN");
    return new Raised.Handler(names, continues, inOrder(steps()));
  }

  private List<Step> steps() {
    if (++depth > MAX_DEPTH) {
      throw SqlError.unsupported("blocks nested more than " + MAX_DEPTH + " deep");
    }
    List<Step> steps = new ArrayList<>();
    while (LIST_ENDS.stream().noneMatch(cursor::at)) {
      steps.add(placed(this::step));
    }
    depth--;
    return steps;
  }

  /**
   * Takes a statement and its semicolon, and makes its failure an exception that says where it is.
   */
  private Step placed(Supplier<Step> parser) {
    int offset = cursor.peek().start();
    Step step = parser.get();
    cursor.expect(";");
    return frame -> {
      frame.execution.query().checkCancelled();
      Raised raised;
      try {
        return step.run(frame);
      } catch (SqlError e) {
        raised = new Raised(Raised.STATEMENT_ERROR, e, frame);
      } catch (Raised e) {
        raised = e;
      }
      if (raised.place == null) {
        raised.place = SqlError.place(cursor.sql(), offset);
      }
      throw raised;
    };
  }

  private Step step() {
    if (Script.opens(cursor)) {
      return block();
    } else if (cursor.accept("IF")) {
      return branches("", "ELSEIF", "IF");
    } else if (cursor.accept("CASE")) {
      String subject = cursor.at("WHEN") ? "" : "(" + simple.expression("WHEN") + ") = ";
      cursor.expect("WHEN");
      return branches(subject, "WHEN", "CASE");
    } else if (cursor.accept("FOR")) {
      return forLoop();
    } else if (cursor.accept("WHILE")) {
      String condition = simple.expression("DO", "LOOP");
      String closing = cursor.next().is("DO") ? "WHILE" : "LOOP";
      return loop(steps(), closing, start -> round -> round.holds(condition));
    } else if (cursor.accept("LOOP")) {
      return loop(steps(), "LOOP", start -> round -> true);
    } else if (cursor.accept("REPEAT")) {
      List<Step> steps = steps();
      cursor.expect("UNTIL");
      String condition = simple.expression("END");
      return loop(
          steps,
          "REPEAT",
          start -> {
            AtomicBoolean begun = new AtomicBoolean();
            return round -> !begun.getAndSet(true) || !round.holds(condition);
          });
    }
    return simple.step();
  }

  private Step branches(String subject, String another, String closing) {
    List<Map.Entry<String, Step>> branches = new ArrayList<>();
    do {
      String condition = subject + "(" + simple.expression("THEN") + ")";
      cursor.expect("THEN");
      branches.add(Map.entry(condition, inOrder(steps())));
    } while (cursor.accept(another));
    Step otherwise = inOrder(cursor.accept("ELSE") ? steps() : List.of());
    cursor.expect("END");
    cursor.accept(closing);
    return frame ->
        branches.stream()
            .filter(it -> frame.holds(it.getKey()))
            .findFirst()
            .map(Map.Entry::getValue)
            .orElse(otherwise)
            .run(frame.inner());
  }

  private Step forLoop() {
    String name = cursor.identifier();
    cursor.expect("IN");
    boolean reverse = cursor.accept("REVERSE");
    String first = simple.expression("TO", "DO", "LOOP");
    String last = cursor.accept("TO") ? simple.expression("DO", "LOOP") : null;
    String closing = cursor.next().is("DO") ? "FOR" : "LOOP";
    return loop(
        steps(),
        closing,
        start ->
            last == null
                ? rows(name, first, start)
                : count(name, whole(first, start), whole(last, start), reverse));
  }

  private static Predicate<Frame> rows(String name, String source, Frame start) {
    Cursor rows =
        (source.startsWith("(")
                ? new Cursor(source)
                : start.get(ObjectName.exact(source), Cursor.class))
            .forLoop(start);
    return round -> {
      List<Value> row = rows.fetch(round);
      if (row != null) {
        round.declare(name, new Frame.LoopRow(rows.result().columns(), row));
      }
      return row != null;
    };
  }

  private static Predicate<Frame> count(String name, long first, long last, boolean reverse) {
    AtomicLong rounds = new AtomicLong();
    return round -> {
      long done = rounds.getAndIncrement();
      round.declare(
          name,
          new Frame.Variable(
              Casts.cast(Value.of(reverse ? last - done : first + done), SqlType.INTEGER)));
      return done <= last - first;
    };
  }

  private static long whole(String expression, Frame frame) {
    if (!(frame.evaluate(expression, SqlType.INTEGER).constant() instanceof BigDecimal number)) {
      throw SqlError.unsupported("NULL as a bound of a FOR loop");
    }
    return number.longValue();
  }

  /**
   * Takes a loop's end. {@code rounds} gives the test that readies each round, or ends the loop.
   */
  private Step loop(List<Step> steps, String closing, Function<Frame, Predicate<Frame>> rounds) {
    cursor.expect("END", closing);
    String label = cursor.at(";") ? null : cursor.identifier();
    Step body = continuing(inOrder(steps));
    return frame -> {
      Predicate<Frame> another = rounds.apply(frame);
      for (Frame round = frame.inner(); another.test(round); round = frame.inner()) {
        frame.execution.query().checkCancelled();
        Step.Jump jump = body.run(round);
        if (jump instanceof Step.Leave leave
            && (leave.label() == null || leave.label().equals(label))) {
          if (!leave.again()) {
            break;
          }
        } else if (jump != null) {
          return jump;
        }
      }
      return null;
    };
  }

  private static Step inOrder(List<Step> steps) {
    return frame -> {
      for (Step step : steps) {
        Step.Jump jump = step.run(frame);
        if (jump != null) {
          return jump;
        }
      }
      return null;
    };
  }

  /**
   * After a CONTINUE handler, a block goes on with its next statement, and a loop with its next
   * round.
   */
  private static Step continuing(Step step) {
    return frame -> {
      try {
        return step.run(frame);
      } catch (Raised e) {
        return e.handleAndContinue();
      }
    };
  }
}
