package dev.snowtag.agent.driver;

import dev.snowtag.agent.weave.Call;
import dev.snowtag.tagging.session.SessionTag;
import dev.snowtag.tags.internal.format.PriorTag;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A statement's {@code QUERY_TAG} parameter, on loan while a request is in flight.
 *
 * <p>Some jobs use one statement from several threads. A key that came or went while another thread
 * wrote out the map would fail that request, so only the first borrower adds the key, and only the
 * last takes it away.
 */
public final class TagParameter {
  private static final String NAME = "QUERY_TAG";
  private static final IdentityHashMap<Map<String, Object>, TagParameter> ON_LOAN =
      new IdentityHashMap<>();

  private final Map<String, Object> parameters;
  private final String key;
  private boolean wasPresent;
  private volatile @Nullable Object original;
  private int borrowers;

  private TagParameter(Map<String, Object> parameters) {
    this.parameters = parameters;
    key = spelling(parameters, NAME);
    wasPresent = parameters.containsKey(key);
    original = parameters.get(key);
  }

  /** The server ignores case, so a second spelling would be a second parameter. */
  static String spelling(Map<String, Object> parameters, String name) {
    String found = name;
    for (String given : parameters.keySet()) {
      found = name.equalsIgnoreCase(given) ? given : found;
    }
    return found;
  }

  static TagParameter borrow(Map<String, Object> parameters) {
    synchronized (ON_LOAN) {
      TagParameter parameter = ON_LOAN.get(parameters);
      if (parameter == null) {
        parameter = new TagParameter(parameters);
        ON_LOAN.put(parameters, parameter);
      }
      parameter.borrowers++;
      return parameter;
    }
  }

  /** Follows a call of the driver's {@code addProperty} that has returned. */
  public static void setByJob(Call call) throws IllegalAccessException {
    // A stored procedure's statements are of another class, and are not hooked.
    Driver driver = Driver.of(call.target());
    if (driver != null) {
      setByJob(driver.parameters(call.target()), (String) call.argument(0), call.argument(1));
    }
  }

  /** Makes the job's value the one that stays, however its write fell between ours. */
  @SuppressWarnings("NullAway") // The application may have set the parameter to null.
  static void setByJob(
      Map<String, Object> parameters, @Nullable String name, @Nullable Object value) {
    synchronized (ON_LOAN) {
      TagParameter loan = ON_LOAN.get(parameters);
      if (loan != null && loan.key.equals(name)) {
        loan.wasPresent = true;
        loan.original = value;
      } else {
        parameters.put(name, value);
      }
    }
  }

  /** The application's own value. */
  @Nullable String original() {
    return Objects.toString(original, null);
  }

  /**
   * Sets the tag, unless another thread is using the statement: either request could then leave
   * with the other's caller, so both get the tag that they would have had.
   *
   * @param tag null for a request that goes untagged
   * @return false where the statement is shared
   */
  boolean set(@Nullable String tag, SessionTag session) {
    synchronized (ON_LOAN) {
      if (borrowers == 1 && tag != null) {
        parameters.put(key, tag);
      } else if (borrowers > 1 && parameters.containsKey(key)) {
        PriorTag prior = session.current();
        parameters.put(key, original != null ? original : prior == null ? "" : prior.text());
      }
      return borrowers == 1;
    }
  }

  @SuppressWarnings("NullAway") // The application may have set the parameter to null.
  void giveBack() {
    synchronized (ON_LOAN) {
      if (--borrowers == 0) {
        ON_LOAN.remove(parameters);
        if (wasPresent) {
          parameters.put(key, original);
        } else {
          parameters.remove(key);
        }
      }
    }
  }
}
