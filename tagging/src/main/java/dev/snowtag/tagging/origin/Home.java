package dev.snowtag.tagging.origin;

import dev.snowtag.tagging.config.Environment;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.jar.Attributes;
import org.jspecify.annotations.Nullable;

/** The place of an application's own code, which the jars beside it are compared with. */
final class Home {
  static final Home UNKNOWN = new Home(null, Collections.emptySet());

  final Set<String> makers;

  private final @Nullable File location;
  private volatile @Nullable Imprint imprint;

  private Home(@Nullable File location, Set<String> makers) {
    this.location = location;
    this.makers = makers;
  }

  /** The main class's; or under a launcher, as in a test, the build's folders on the class path. */
  static Home ofJvm(Environment environment) throws IOException {
    Started started = new Started(environment);
    File location = started.location();
    String main = started.name;
    if (location != null && (started.isJar || main.startsWith("org.springframework.boot."))) {
      try (Archive archive = new Archive(location)) {
        Attributes manifest = archive.manifest();
        main = manifest.getValue("Start-Class");
        main = main != null ? main : manifest.getValue(Attributes.Name.MAIN_CLASS);
      }
    }
    if (main != null && !Launchers.isLauncher(main) && !Makers.ofClass(main).isEmpty()) {
      return new Home(location, Collections.singleton(Makers.ofClass(main)));
    }
    Set<String> packages = new HashSet<>();
    for (String entry :
        String.valueOf(environment.property("java.class.path")).split(File.pathSeparator, -1)) {
      File folder = new File(entry);
      if (BuildFolders.isOutput(folder.getAbsolutePath().replace(File.separatorChar, '/') + "/")) {
        packages.addAll(packages(folder, ""));
      }
    }
    return new Home(null, makersOf(packages));
  }

  /** Of a war, or of its folder. */
  static Home ofWebApplication(File location) throws IOException {
    return new Home(location, makersOf(packages(location, "WEB-INF/classes/")));
  }

  /** Whether a class of this maker, which is not the application's, comes from a stranger. */
  boolean isStranger(String maker, URL jarLocation, Imprint jar) {
    Imprint own = imprint;
    if (own == null) {
      own = Imprint.of(location);
      imprint = own;
    }
    if (jar.makers.size() > 1 || isAt(jarLocation)) {
      // In a fat jar only a class's own Maven group speaks for it.
      return jar.makers.contains(maker);
    }
    boolean isTeams =
        !Collections.disjoint(jar.makers, makers)
            || (own.makers.size() == 1 && own.makers.equals(jar.makers))
            || (jar.vendor != null && jar.vendor.equals(own.vendor));
    // A published main class may be a launcher that we do not know, and the plain jar its job.
    return !isTeams && (jar.isPublished || (!jar.makers.isEmpty() && !own.isPublished));
  }

  private boolean isAt(URL jar) {
    return location != null
        && jar.getProtocol().equals("file")
        && Archive.fileAt(jar.toString()).getName().equals(location.getName());
  }

  private static Set<String> packages(File location, String folder) throws IOException {
    try (Archive archive = new Archive(location)) {
      return archive.packages(folder);
    }
  }

  /** A library's package counts only if it stands alone: beside others, it is a patched class. */
  private static Set<String> makersOf(Set<String> packages) {
    Set<String> all = new HashSet<>();
    Set<String> unlisted = new HashSet<>();
    for (String name : packages) {
      all.add(Makers.of(name));
      if (KnownLibraries.match(name) == 0) {
        unlisted.add(Makers.of(name));
      }
    }
    return all.size() == 1 ? all : unlisted;
  }
}
