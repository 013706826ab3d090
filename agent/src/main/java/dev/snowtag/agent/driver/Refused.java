package dev.snowtag.agent.driver;

import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The exit of a request that a limit has refused. Woven code calls it before the method's body. */
final class Refused implements Callable<Void>, Consumer<@Nullable Object> {
  private final Consumer<@Nullable Object> exit;
  private final SQLException refusal;

  Refused(Consumer<@Nullable Object> exit, SQLException refusal) {
    this.exit = exit;
    this.refusal = refusal;
  }

  @Override
  public Void call() throws SQLException {
    throw refusal;
  }

  @Override
  public void accept(@Nullable Object outcome) {
    exit.accept(outcome);
  }
}
