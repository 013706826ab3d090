package com.example;

import dev.snowtag.tags.QueryTag;

/** Methods of the shapes that a hook must leave working. */
public class Woven {
  public String send(String sql, long id, double share, boolean flag, char letter, int[] more) {
    return sql + id + share + flag + letter + more.length;
  }

  public static long sum(int upTo) {
    long sum = 0;
    for (int i = 0; i < upTo; i++) {
      try {
        sum += 12 / i;
      } catch (ArithmeticException ownHandler) {
        sum--;
      }
    }
    return sum;
  }

  public void fail() {
    throw new IllegalStateException("the job's");
  }

  /** Woven for its annotations. */
  @QueryTag("class")
  public static class Annotated {
    public void covered() {
      hidden();
    }

    @QueryTag
    public void own() {}

    private void hidden() {}

    @Override
    public String toString() {
      return "";
    }
  }
}
