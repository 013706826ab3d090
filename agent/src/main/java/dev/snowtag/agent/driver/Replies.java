package dev.snowtag.agent.driver;

import dev.snowtag.tags.internal.request.Reply;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Reads the driver's raw answers, which are trees of its own relocated Jackson. */
final class Replies {
  private static final ClassValue<Replies> BY_NODE_CLASS =
      new ClassValue<Replies>() {
        @Override
        protected Replies computeValue(Class<?> nodeClass) {
          try {
            return new Replies(nodeClass.getMethod("path", String.class).getReturnType());
          } catch (NoSuchMethodException unknownVersion) {
            throw new UnsupportedOperationException(unknownVersion);
          }
        }
      };

  /** The statement types of INSERT, UPDATE, DELETE, MERGE and COPY share these bits. */
  private static final long DML = 0x3000;

  private final Method member;
  private final Method item;
  private final Method size;
  private final Method text;
  private final Method number;

  private Replies(Class<?> node) throws NoSuchMethodException {
    member = node.getMethod("path", String.class);
    item = node.getMethod("path", int.class);
    size = node.getMethod("size");
    text = node.getMethod("textValue");
    number = node.getMethod("asLong", long.class);
  }

  static Reply read(Object answer) throws ReflectiveOperationException {
    return BY_NODE_CLASS.get(answer.getClass()).reply(answer);
  }

  private Reply reply(Object answer) throws ReflectiveOperationException {
    Object data = member.invoke(answer, "data");
    Reply reply = new Reply();
    reply.queryId = text(data, "queryId");
    reply.statementType = count(member.invoke(data, "statementTypeId"));
    reply.rowsReturned = count(member.invoke(data, "total"));
    reply.warehouse = text(data, "finalWarehouseName");
    reply.role = text(data, "finalRoleName");
    reply.database = text(data, "finalDatabaseName");
    reply.schema = text(data, "finalSchemaName");
    if (reply.statementType != null && (reply.statementType & 0xF000) == DML) {
      reply.rowsChanged = rowsChanged(data, reply.rowsReturned);
    }
    return reply;
  }

  /** The sum of the result's counts. COPY has a row for each file, and not all may be at hand. */
  private @Nullable Long rowsChanged(Object data, @Nullable Long total)
      throws ReflectiveOperationException {
    Object columns = member.invoke(data, "rowtype");
    Object rows = member.invoke(data, "rowset");
    int height = (Integer) size.invoke(rows);
    if (total == null || total != height) {
      return null;
    }
    long sum = 0;
    for (int column = (Integer) size.invoke(columns) - 1; column >= 0; column--) {
      String name = String.valueOf(text(item.invoke(columns, column), "name"));
      boolean counts = name.startsWith("number of rows ") || name.equals("rows_loaded");
      for (int row = 0; counts && row < height; row++) {
        sum += (Long) number.invoke(item.invoke(item.invoke(rows, row), column), 0L);
      }
    }
    return sum;
  }

  private @Nullable String text(Object node, String name) throws ReflectiveOperationException {
    return (String) text.invoke(member.invoke(node, name));
  }

  private @Nullable Long count(Object node) throws ReflectiveOperationException {
    Long count = (Long) number.invoke(node, -1L);
    return count < 0 ? null : count;
  }
}
