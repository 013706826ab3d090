package dev.snowtag.agent.driver;

import dev.snowtag.tagging.request.Reply;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the driver's raw answers, which are trees of its own relocated Jackson. */
final class Replies {
  private static final ClassValue<Replies> BY_NODE_CLASS =
      new ClassValue<Replies>() {
        @Override
        protected Replies computeValue(Class<?> nodeClass) {
          try {
            return new Replies(nodeClass);
          } catch (ReflectiveOperationException unknownVersion) {
            throw new UnsupportedOperationException(unknownVersion);
          }
        }
      };

  /** The statement types of INSERT, UPDATE, DELETE, MERGE and COPY share these bits. */
  private static final long DML = 0x3000;

  private final Field members;
  private final Method item;
  private final Method size;
  private final Method text;
  private final Method number;

  private Replies(Class<?> objectNode) throws ReflectiveOperationException {
    members = Driver.field(objectNode, "_children");
    Class<?> node = objectNode.getMethod("path", String.class).getReturnType();
    item = node.getMethod("path", int.class);
    size = node.getMethod("size");
    text = node.getMethod("textValue");
    number = node.getMethod("asLong", long.class);
  }

  /** Keeps the answer's few small parts, for any thread to read later, and lets its rows go. */
  static Reply.Source of(Object answer) throws ReflectiveOperationException {
    return BY_NODE_CLASS.get(answer.getClass()).keep(answer);
  }

  private Reply.Source keep(Object answer) throws ReflectiveOperationException {
    Map<?, ?> data = membersOf(membersOf(answer).get("data"));
    Long type = count(data.get("statementTypeId"));
    boolean changesRows = type != null && (type & 0xF000) == DML;
    Object columns = changesRows ? data.get("rowtype") : null;
    Object rows = changesRows ? data.get("rowset") : null;
    Object queryId = data.get("queryId");
    Object total = data.get("total");
    Object warehouse = data.get("finalWarehouseName");
    Object role = data.get("finalRoleName");
    Object database = data.get("finalDatabaseName");
    Object schema = data.get("finalSchemaName");
    return new Reply.Source() {
      @Override
      public Reply read() throws ReflectiveOperationException {
        Reply reply = new Reply();
        reply.queryId = text(queryId);
        reply.statementType = type;
        reply.rowsReturned = count(total);
        reply.warehouse = text(warehouse);
        reply.role = text(role);
        reply.database = text(database);
        reply.schema = text(schema);
        if (columns != null && rows != null) {
          reply.rowsChanged = rowsChanged(columns, rows, reply.rowsReturned);
        }
        return reply;
      }
    };
  }

  /** The sum of the result's counts. COPY has a row for each file, and not all may be at hand. */
  private @Nullable Long rowsChanged(Object columns, Object rows, @Nullable Long total)
      throws ReflectiveOperationException {
    int height = (Integer) size.invoke(rows);
    if (total == null || total != height) {
      return null;
    }
    long sum = 0;
    for (int column = (Integer) size.invoke(columns) - 1; column >= 0; column--) {
      String name = String.valueOf(text(membersOf(item.invoke(columns, column)).get("name")));
      boolean counts = name.startsWith("number of rows ") || name.equals("rows_loaded");
      for (int row = 0; counts && row < height; row++) {
        sum += (Long) number.invoke(item.invoke(item.invoke(rows, row), column), 0L);
      }
    }
    return sum;
  }

  private Map<?, ?> membersOf(@Nullable Object node) throws IllegalAccessException {
    return members.getDeclaringClass().isInstance(node)
        ? (Map<?, ?>) members.get(node)
        : Collections.emptyMap();
  }

  private @Nullable String text(@Nullable Object node) throws ReflectiveOperationException {
    return node == null ? null : (String) text.invoke(node);
  }

  private @Nullable Long count(@Nullable Object node) throws ReflectiveOperationException {
    Long count = node == null ? null : (Long) number.invoke(node, -1L);
    return count == null || count < 0 ? null : count;
  }
}
