package com.example.demo;

import com.example.carts.CartJob;
import java.io.IOException;

/** The part of the demo that takes advice on a wasteful job, and finds none for its mended twin. */
final class Wastes {
  private Wastes() {}

  static void show(Jvms jvms, ScratchSchema schema, String since)
      throws IOException, InterruptedException {
    for (String twin : new String[] {"wasteful", "mended"}) {
      String run = twin + "-" + schema.suffix();
      jvms.job(0, "app=billing,run=" + run, CartJob.class, schema.name(), twin);
      jvms.cli("advise", run, "--since", since);
      System.out.println();
    }
  }
}
