package com.example.bench;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;

/** An agent that sees each class and does nothing: the limit for any agent's start-up. */
public final class IdleAgent implements ClassFileTransformer {
  private IdleAgent() {}

  public static void premain(String unused, Instrumentation instrumentation) {
    instrumentation.addTransformer(new IdleAgent());
  }
}
