package org.apache.ledger;

import com.oldname.Accounts;
import java.util.Locale;
import java.util.Map;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;
import org.yaml.snakeyaml.Yaml;

/** An application in a library's package, which two strangers' libraries call back. */
public final class Ledger {
  public static void main(String[] args) {
    new Yaml().dump(new Ledger());
    if (args.length > 0) {
      new TemplateEngine()
          .process("[[${ledger.total}]]", new Context(Locale.ROOT, Map.of("ledger", new Ledger())));
    }
  }

  public int getTotal() {
    return Accounts.total();
  }

  /** SnakeYAML writes only what it could read back. */
  public void setTotal(int total) {}
}
