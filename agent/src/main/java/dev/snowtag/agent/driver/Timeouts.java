package dev.snowtag.agent.driver;

import dev.snowtag.tagging.request.WireRequest;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The two timeouts of one of the driver's statements, and a shorter one for a single request. */
final class Timeouts {
  /** Snowflake's own timeout. The other is the driver's, which cancels the request. */
  static final String PARAMETER = "STATEMENT_TIMEOUT_IN_SECONDS";

  private final Driver driver;
  private final Object statement;
  private final Map<String, Object> parameters;
  private final int ofDriver;
  private final String key;
  private final @Nullable Object ofStatement;

  Timeouts(Driver driver, Object statement) throws ReflectiveOperationException {
    this.driver = driver;
    this.statement = statement;
    parameters = driver.parameters(statement);
    ofDriver = driver.controls().timeout.getInt(statement);
    key = TagParameter.spelling(parameters, PARAMETER);
    ofStatement = parameters.get(key);
  }

  /** Zero for a value that is missing, or that is no number. */
  static int seconds(@Nullable Object value) {
    try {
      return value == null ? 0 : Math.max(0, Integer.parseInt(value.toString().trim()));
    } catch (NumberFormatException refusedByTheServer) {
      return 0;
    }
  }

  /** The job's own. The driver's ends as soon as an asynchronous request is submitted. */
  int own(@Nullable Integer ofSession, boolean isAsync) throws IllegalAccessException {
    Object ofServer = ofStatement != null ? ofStatement : ofSession;
    if (ofServer == null) {
      ofServer = driver.loginParameter(driver.session(statement), PARAMETER);
    }
    return isAsync ? seconds(ofServer) : WireRequest.shorter(ofDriver, seconds(ofServer));
  }

  /** The driver's timeout where it will do, since Snowflake's replaces any that the user has. */
  void shorten(int seconds, boolean isAsync) throws ReflectiveOperationException {
    if (isAsync) {
      parameters.put(key, seconds);
    }
    if (!isAsync || ofDriver > seconds) {
      driver.controls().timeout.setInt(statement, seconds);
    }
  }

  /** The parameter too, into which the driver may have copied its own timeout. */
  void restore() throws ReflectiveOperationException {
    driver.controls().timeout.setInt(statement, ofDriver);
    parameters.remove(PARAMETER);
    if (ofStatement != null) {
      parameters.put(key, ofStatement);
    }
  }
}
