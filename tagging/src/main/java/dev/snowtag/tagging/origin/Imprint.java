package dev.snowtag.tagging.origin;

import java.io.File;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.util.HashSet;
import java.util.Set;
import java.util.jar.Attributes;
import org.jspecify.annotations.Nullable;

/** What a jar says about who made it. */
final class Imprint {
  static final Imprint NONE = new Imprint();

  /** Of its Maven groups. A jar that has its libraries merged in has several. */
  final Set<String> makers = new HashSet<>();

  final @Nullable String vendor;

  /** Whether it has the marks of a jar that is made for the public: a vendor, or a licence. */
  final boolean isPublished;

  private Imprint() {
    vendor = null;
    isPublished = false;
  }

  private Imprint(Archive archive) throws IOException {
    for (String path : archive.mavenProperties()) {
      makers.add(Makers.of(path.split("/", -1)[2]));
    }
    Attributes manifest = archive.manifest();
    String named = manifest.getValue(Attributes.Name.IMPLEMENTATION_VENDOR);
    vendor = named != null ? named : manifest.getValue("Bundle-Vendor");
    isPublished =
        vendor != null
            || manifest.getValue("Bundle-SymbolicName") != null
            || archive.has("META-INF/LICENSE")
            || archive.has("META-INF/LICENSE.txt")
            || archive.has("META-INF/LICENSE.md");
  }

  static Imprint of(@Nullable File location) {
    try (Archive archive = location == null ? null : new Archive(location)) {
      return archive == null ? NONE : new Imprint(archive);
    } catch (IOException | RuntimeException unreadable) {
      return NONE;
    }
  }

  /** Reads only what is on this machine: a file, or a jar inside one as Spring Boot has them. */
  static Imprint at(URL location) {
    String url = location.toString();
    try {
      if (url.startsWith("jar:file:") || url.startsWith("jar:nested:")) {
        return new Imprint(
            new Archive(((JarURLConnection) location.openConnection()).getJarFile()));
      }
      return url.startsWith("file:") && url.endsWith(".jar") ? of(Archive.fileAt(url)) : NONE;
    } catch (IOException | RuntimeException unreadable) {
      return NONE;
    }
  }
}
