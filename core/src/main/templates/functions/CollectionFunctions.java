package dev.snowtag.core;

/** The {@link Functions} on arrays and objects. Positions count from 0. */
final class CollectionFunctions {
  /** The same as {@link #array_construct}. */
  public static Column array(Column... cols) {
    return array_construct(cols);
  }

  public static Column array_append(Column array, Column element) {
    return scalar("array_append", array, element);
  }

  public static Column array_cat(Column array1, Column array2) {
    return scalar("array_cat", array1, array2);
  }

  /** The array without its nulls. */
  public static Column array_compact(Column array) {
    return scalar("array_compact", array);
  }

  public static Column array_construct(Column... cols) {
    return scalar("array_construct", (Object[]) cols);
  }

  /** An array of the values that are not null. */
  public static Column array_construct_compact(Column... cols) {
    return scalar("array_construct_compact", (Object[]) cols);
  }

  public static Column array_contains(Column variant, Column array) {
    return scalar("array_contains", variant, array);
  }

  /** The elements of an array of arrays, as one array. */
  public static Column array_flatten(Column array) {
    return scalar("array_flatten", array);
  }

  public static Column array_insert(Column array, Column position, Column element) {
    return scalar("array_insert", array, position, element);
  }

  public static Column array_intersection(Column array1, Column array2) {
    return scalar("array_intersection", array1, array2);
  }

  /** The position of the first equal element, or NULL. */
  public static Column array_position(Column variant, Column array) {
    return scalar("array_position", variant, array);
  }

  public static Column array_prepend(Column array, Column element) {
    return scalar("array_prepend", array, element);
  }

  public static Column array_size(Column array) {
    return scalar("array_size", array);
  }

  /** The elements from one position up to, but without, another. */
  public static Column array_slice(Column array, Column from, Column to) {
    return scalar("array_slice", array, from, to);
  }

  public static Column array_to_string(Column array, Column separator) {
    return scalar("array_to_string", array, separator);
  }

  /** Whether the arrays share an element. */
  public static Column arrays_overlap(Column array1, Column array2) {
    return scalar("arrays_overlap", array1, array2);
  }

  /** A member of an object or an array, or NULL. */
  public static Column get(Column container, Column keyOrIndex) {
    return scalar("get", container, keyOrIndex);
  }

  public static Column get_ignore_case(Column object, Column key) {
    return scalar("get_ignore_case", object, key);
  }

  /** The value at a path such as {@code a.b[0]}. */
  public static Column get_path(Column col, Column path) {
    return scalar("get_path", col, path);
  }

  /** An object from keys and values in turn. A pair with a NULL is left out. */
  public static Column object_construct(Column... keysAndValues) {
    return scalar("object_construct", (Object[]) keysAndValues);
  }

  public static Column object_delete(Column object, Column key, Column... moreKeys) {
    return scalar("object_delete", object, key, moreKeys);
  }

  public static Column object_insert(Column object, Column key, Column value) {
    return scalar("object_insert", object, key, value);
  }

  /** The object with one more key, which may exist already if update is true. */
  public static Column object_insert(Column object, Column key, Column value, Column update) {
    return scalar("object_insert", object, key, value, update);
  }

  public static Column object_keys(Column object) {
    return scalar("object_keys", object);
  }

  /** The object with only these keys. */
  public static Column object_pick(Column object, Column key, Column... moreKeys) {
    return scalar("object_pick", object, key, moreKeys);
  }

  /** The same as {@link #array_size}. */
  public static Column size(Column array) {
    return array_size(array);
  }
}
