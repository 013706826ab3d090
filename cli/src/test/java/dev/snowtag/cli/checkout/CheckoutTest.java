package dev.snowtag.cli.checkout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.snowtag.cli.checkout.Checkout.Line;
import dev.snowtag.cli.checkout.Checkout.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class CheckoutTest {
  private static final String HEAD = "0123456789abcdef0123456789abcdef01234567";

  @TempDir Path root;

  @Test
  void findsAClassByItsPackageWhereverItsFileStands() throws IOException {
    write("a/com/acme/Dao.java", "package com.acme;\nclass Dao { class Row {} }\nclass Side {}");
    write("b/com/other/Dao.java", "package com.other;\nclass Dao {}");
    write("kotlin/Load.kt", "package com.acme.etl\nfun run() {}");
    write("scala/etl/jobs.scala", "package com.acme\npackage etl\nobject Nightly {}");
    write("Main.java", "class Main {}");
    Checkout checkout = Checkout.open(root);

    assertThat(checkout.locate("com.acme.Dao.save:2")).contains(at("a/com/acme/Dao.java", 2));
    assertThat(checkout.locate("com.acme.Dao.Row.get")).contains(at("a/com/acme/Dao.java", null));
    assertThat(checkout.locate("com.acme.Side.go:3")).contains(at("a/com/acme/Dao.java", 3));
    assertThat(checkout.locate("com.acme.etl.Load.run:2")).contains(at("kotlin/Load.kt", 2));
    assertThat(checkout.locate("com.acme.etl.Nightly.a:3")).contains(at("scala/etl/jobs.scala", 3));
    assertThat(checkout.locate("Main.main:1")).contains(at("Main.java", 1));
    assertThat(checkout.locate("org.library.Dao.save:2")).isEmpty();
    assertThat(checkout.locate("../../etc/passwd.x:1")).isEmpty();
  }

  @Test
  void passesOverCopiesAndTestsAndDoesNotGuessBetweenTwins() throws IOException {
    write("a/pom.xml", "");
    for (String folder : new String[] {"a/src/main", "a/src/test", "a/target", ".cache"}) {
      write(folder + "/build/Job.java", "package build; class Job { void load() {} }");
    }
    write("b/build/Job.java", "package build; class Job { void save() {} }");
    Checkout checkout = Checkout.open(root);

    assertThat(checkout.locate("build.Job.load:1")).contains(at("a/src/main/build/Job.java", 1));
    assertThat(checkout.locate("build.Job.save:1")).contains(at("b/build/Job.java", 1));
    assertThat(checkout.locate("build.Job.Job:1")).isEmpty();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkOutOfTheCheckoutIsNotRead() throws IOException {
    Path secret = write("secret", "password");
    Path folder = Files.createDirectory(root.resolve("checkout"));
    Files.createSymbolicLink(folder.resolve("Job.java"), secret);

    assertThat(Checkout.open(folder).locate("Job.main:1")).isEmpty();
  }

  @Test
  void givesTheLinesAroundASite() throws IOException {
    write("Job.java", "one\r\ntwo\r\nthree\r\n");
    Checkout checkout = Checkout.open(root);

    assertThat(checkout.lines(at("Job.java", 1), 1))
        .containsExactly(new Line(1, "one", true), new Line(2, "two", false));
    assertThat(checkout.lines(at("Job.java", 4), 1)).isEmpty();
  }

  @Test
  void aModuleHasTheOwnersAndTheCommitOfItsRepository() throws IOException {
    write(".git/HEAD", HEAD + "\n");
    write(".git/objects/none", "");
    write(".git/refs/heads/.keep", "");
    write(".github/CODEOWNERS", "\uFEFF/billing/ @finance @audit\r\n");
    write("CODEOWNERS", "* @not-read");
    write("billing/Job.java", "class Job {}");
    Checkout checkout = Checkout.open(root.resolve("billing"));

    assertThat(checkout.locate("Job.main:1").flatMap(checkout::owner)).contains("@finance @audit");
    assertThat(checkout.owner(at("etl/Job.java", 1))).isEmpty();
    assertThat(checkout.commit()).contains(HEAD);
    assertThat(checkout.mismatch("0123456")).isEmpty();
    assertThat(checkout.mismatch(null)).isEmpty();
    assertThat(checkout.mismatch("fedcba9").orElseThrow()).contains("0123456789ab,", "fedcba9");
  }

  @Test
  void namesWhatIsMissing() {
    assertThatThrownBy(() -> Checkout.open(root.resolve("none")))
        .hasMessageContaining("--source needs a folder");
    assertThatThrownBy(() -> Checkout.open(root).requireOwners())
        .hasMessageContaining("has no CODEOWNERS file");
  }

  private static Location at(String path, Integer line) {
    return new Location(path, line);
  }

  private Path write(String path, String text) throws IOException {
    Path file = root.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
