package dev.snowtag.tagging.caller;

import java.lang.reflect.Method;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Set;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Knows a JDBC wrapper by the interfaces that it has, whatever its package. */
final class Wrappers {
  private Wrappers() {}

  /** An anonymous class goes with the class around it. */
  static boolean isWrapper(@Nullable Class<?> type) {
    if (type == null) {
      return false;
    } else if (sendsSql(type) || DataSource.class.isAssignableFrom(type)) {
      return true;
    }
    try {
      return type.getName().indexOf('$') > 0
          && type.isAnonymousClass()
          && isWrapper(type.getEnclosingClass());
    } catch (LinkageError | InternalError unreadable) {
      return false;
    }
  }

  /**
   * The methods of a wrapper that only pass a call on, so that all they call is its plumbing. A
   * {@code DataSource} has none: the code that sets up its new connections is the job's.
   */
  static Set<String> passingMethods(@Nullable Class<?> wrapper) {
    Set<String> names = new HashSet<>();
    if (wrapper != null && sendsSql(wrapper)) {
      for (Class<?> api :
          new Class<?>[] {CallableStatement.class, Connection.class, DatabaseMetaData.class}) {
        for (Method method : api.getMethods()) {
          names.add(method.getName());
        }
      }
    }
    return names;
  }

  private static boolean sendsSql(Class<?> type) {
    return Statement.class.isAssignableFrom(type)
        || Connection.class.isAssignableFrom(type)
        || DatabaseMetaData.class.isAssignableFrom(type);
  }
}
