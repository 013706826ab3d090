package dev.snowtag.agent.driver;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The insides of one loaded copy of snowflake-jdbc. It reads fields, since version 4 counts calls
 * to some getters and reports them to Snowflake.
 */
final class Driver {
  /** Kept with the driver's class, so that it goes when that class's loader does. */
  private static final ClassValue<@Nullable Driver> DRIVERS =
      new ClassValue<@Nullable Driver>() {
        @Override
        @SuppressWarnings("NullAway") // A ClassValue may hold null.
        protected @Nullable Driver computeValue(Class<?> statementClass) {
          try {
            return new Driver(statementClass);
          } catch (ReflectiveOperationException unknownVersion) {
            return null;
          }
        }
      };

  /** How the parameters of the method that is hooked start. */
  private static final Class<?>[] REQUEST = {
    String.class, String.class, Map.class, boolean.class, boolean.class, boolean.class
  };

  /** Such as {@code net.snowflake.client}, unless it is relocated. */
  final String rootPackage;

  final Class<?> statementClass;

  private final Field session;
  private final Field parameters;
  private final Field sessionId;
  private final Field sequenceId;
  private final Field loginParameters;
  private final Field connectionProperties;
  private final Method executeHelper;
  private volatile @Nullable Controls controls;
  private volatile @Nullable Field bindValue;
  private volatile @Nullable Object userKey;

  /** What only limits need, and a driver may lack without harm to its tags. */
  static final class Controls {
    final Field timeout;
    final Field isCancelling;
    final Method isAutoCommit;

    private Controls(Class<?> statement, Class<?> session) throws ReflectiveOperationException {
      timeout = field(statement, "queryTimeout");
      isCancelling = field(statement, "canceling");
      isAutoCommit = session.getMethod("getAutoCommit");
    }
  }

  private Driver(Class<?> type) throws ReflectiveOperationException {
    session = field(type, "session");
    statementClass = session.getDeclaringClass();
    parameters = field(type, "statementParametersMap");
    sessionId = field(session.getType(), "sessionId");
    sequenceId = field(session.getType(), "sequenceId");
    loginParameters = field(session.getType(), "sessionParametersMap");
    connectionProperties = field(session.getType(), "connectionPropertiesMap");
    executeHelper = executeHelperOf(statementClass);
    rootPackage =
        statementClass
            .getName()
            .replace(".internal.core.SFStatement", "")
            .replace(".core.SFStatement", "");
  }

  /** Null where the insides are unknown. */
  static @Nullable Driver of(Object statement) {
    return DRIVERS.get(statement.getClass());
  }

  /** The session that a connection, or its handler, is logging in. */
  static Object sessionOfLogin(Object owner) throws ReflectiveOperationException {
    return field(owner.getClass(), "sfSession").get(owner);
  }

  /** The driver of a connection, or of its handler. Null where the insides are unknown. */
  static @Nullable Driver ofLogin(Object owner) {
    try {
      Class<?> type = field(sessionOfLogin(owner).getClass(), "sequenceId").getDeclaringClass();
      String statementName = type.getName().replace(".SFSession", ".SFStatement");
      return DRIVERS.get(Class.forName(statementName, false, type.getClassLoader()));
    } catch (ReflectiveOperationException unknownVersion) {
      return null;
    }
  }

  Controls controls() throws ReflectiveOperationException {
    Controls found = controls;
    if (found == null) {
      found = new Controls(statementClass, session.getType());
      controls = found;
    }
    return found;
  }

  Object session(Object statement) throws IllegalAccessException {
    return session.get(statement);
  }

  /** The live map that becomes the request's {@code parameters}. */
  @SuppressWarnings("unchecked")
  Map<String, Object> parameters(Object statement) throws IllegalAccessException {
    return (Map<String, Object>) parameters.get(statement);
  }

  String sessionId(Object session) throws IllegalAccessException {
    return String.valueOf(sessionId.get(session));
  }

  boolean isOpen(Object session) throws IllegalAccessException {
    return sessionId.get(session) != null;
  }

  boolean hasSentStatements(Object session) throws IllegalAccessException {
    return ((AtomicInteger) sequenceId.get(session)).get() > 0;
  }

  @Nullable String loginParameter(Object session, String name) throws IllegalAccessException {
    return lookUp(loginParameters.get(session), name);
  }

  @Nullable String connectionProperty(Object session, String name) throws IllegalAccessException {
    return lookUp(connectionProperties.get(session), name);
  }

  /** As {@link #connectionProperty}, but with no search, since a journal asks for each request. */
  @Nullable String user(Object session) throws IllegalAccessException {
    Map<?, ?> properties = (Map<?, ?>) connectionProperties.get(session);
    if (userKey == null) {
      for (Object key : properties.keySet()) {
        if ("USER".equalsIgnoreCase(String.valueOf(key))) {
          userKey = key;
        }
      }
    }
    Object key = userKey;
    return key == null ? null : (String) properties.get(key);
  }

  /** A copy of the values, since the job may bind others as soon as its statement returns. */
  List<@Nullable Object> values(Map<?, ?> binds) throws ReflectiveOperationException {
    List<@Nullable Object> values = new ArrayList<>(binds.size());
    Field value = bindValue;
    for (Object bind : binds.values()) {
      if (value == null) {
        value = field(bind.getClass(), "value");
        bindValue = value;
      }
      values.add(value.get(bind));
    }
    return values;
  }

  Object newStatement(Object ofSession) throws ReflectiveOperationException {
    return statementClass.getConstructor(session.getType()).newInstance(ofSession);
  }

  /** Sends SQL and returns the raw answer. Making a result set would update the session. */
  Object execute(Object statement, String sql) throws ReflectiveOperationException {
    Class<?>[] types = executeHelper.getParameterTypes();
    Object[] common = {sql, "application/snowflake", null, false, false, false};
    Object[] arguments = Arrays.copyOf(common, types.length);
    for (int i = common.length; i < types.length; i++) {
      // Later versions also take an object that gathers timings.
      arguments[i] = types[i].getConstructor().newInstance();
    }
    return executeHelper.invoke(statement, arguments);
  }

  private static Method executeHelperOf(Class<?> statementClass) throws NoSuchMethodException {
    for (Method method : statementClass.getMethods()) {
      if (method.getName().equals("executeHelper")
          && Arrays.equals(Arrays.copyOf(method.getParameterTypes(), REQUEST.length), REQUEST)) {
        return method;
      }
    }
    throw new NoSuchMethodException("executeHelper");
  }

  /** An answer's first row, by lower-case column name. */
  static Map<String, String> firstRow(Object answer) throws ReflectiveOperationException {
    Map<String, String> row = new HashMap<>();
    if (textAt(answer, "/data/rowset/0/0").isEmpty()) {
      return row;
    }
    for (int i = 0; ; i++) {
      String column = textAt(answer, "/data/rowtype/" + i + "/name");
      if (column.isEmpty()) {
        return row;
      }
      row.put(column.toLowerCase(Locale.ROOT), textAt(answer, "/data/rowset/0/" + i));
    }
  }

  /** The text at a JSON pointer of an answer, whose class is the driver's relocated Jackson's. */
  static String textAt(Object answer, String pointer) throws ReflectiveOperationException {
    Method at = answer.getClass().getMethod("at", String.class);
    Object node = at.invoke(answer, pointer);
    Object text = at.getReturnType().getMethod("textValue").invoke(node);
    return text == null ? "" : text.toString();
  }

  private static @Nullable String lookUp(Object map, String name) {
    for (Map.Entry<?, ?> entry : ((Map<?, ?>) map).entrySet()) {
      if (entry.getValue() != null && name.equalsIgnoreCase(String.valueOf(entry.getKey()))) {
        return entry.getValue().toString();
      }
    }
    return null;
  }

  static Field field(Class<?> type, String name) throws NoSuchFieldException {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      try {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
      } catch (NoSuchFieldException inherited) {
        // Look in the superclass.
      }
    }
    throw new NoSuchFieldException(name);
  }
}
