package dev.snowtag.core.udaf;

import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.StructType;
import java.io.Serializable;

/**
 * An aggregate function. Implement one of the numbered interfaces. Snowflake splits a group's rows
 * as it likes, and merges the states of the parts.
 */
public interface JavaUDAF extends Serializable {
  DataType outputType();

  /** The types of the arguments. If it is empty, the Java types of {@code accumulate} decide. */
  default StructType inputSchema() {
    return StructType.create();
  }
}
