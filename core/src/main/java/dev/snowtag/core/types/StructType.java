package dev.snowtag.core.types;

import dev.snowtag.core.internal.text.Identifiers;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A schema: the names and types of columns, in order. Immutable. */
public final class StructType extends DataType implements Iterable<StructField> {
  private static final long serialVersionUID = 1;

  private final StructField[] fields;
  private final Map<String, Integer> indexByExactName = new HashMap<>();

  public StructType(StructField[] fields) {
    this.fields = fields.clone();
    for (int i = 0; i < fields.length; i++) {
      indexByExactName.putIfAbsent(fields[i].columnIdentifier().exactName(), i);
    }
  }

  public StructType(StructType other) {
    this(other.fields);
  }

  public static StructType create(StructField... fields) {
    return new StructType(fields);
  }

  public int size() {
    return fields.length;
  }

  public StructField get(int index) {
    return fields[index];
  }

  public String[] names() {
    return Arrays.stream(fields).map(StructField::name).toArray(String[]::new);
  }

  /** The same as {@link #names}. */
  public String[] fieldNames() {
    return names();
  }

  /** The position of the first column of this name, from 0. Throws if there is none. */
  public int fieldIndex(String name) {
    Integer index = find(name);
    if (index == null) {
      throw new IllegalArgumentException(
          "There is no column " + name + ". The columns are: " + String.join(", ", names()));
    }
    return index;
  }

  public Optional<StructField> nameToField(String name) {
    return Optional.ofNullable(find(name)).map(this::get);
  }

  private @Nullable Integer find(String name) {
    return indexByExactName.get(Identifiers.exact(name));
  }

  /** A new schema with one more column at the end. */
  public StructType add(StructField field) {
    StructField[] longer = Arrays.copyOf(fields, fields.length + 1);
    longer[fields.length] = field;
    return new StructType(longer);
  }

  public StructType add(String name, DataType dataType, boolean nullable) {
    return add(new StructField(name, dataType, nullable));
  }

  public StructType add(String name, DataType dataType) {
    return add(new StructField(name, dataType));
  }

  @Override
  public Iterator<StructField> iterator() {
    return List.of(fields).iterator();
  }

  /** Prints the columns to standard output, one on each line. */
  public void printTreeString() {
    StringBuilder tree = new StringBuilder("root\n");
    for (StructField field : fields) {
      tree.append(
          " |--%s: %s (nullable = %s)\n"
              .formatted(field.name(), field.shortTypeName(), field.nullable()));
    }
    System.out.println(tree);
  }

  @Override
  public String sql() {
    return "OBJECT";
  }

  @Override
  public String toString() {
    return "StructType" + Arrays.toString(fields);
  }
}
