package dev.snowtag.tagging.origin;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The files of a jar, a war or a folder of classes. One that is missing reads as empty. */
public final class Archive implements AutoCloseable {
  private static final String MAVEN = "META-INF/maven/";
  private static final String POM_PROPERTIES = "/pom.properties";
  private static final int MAKER_DEPTH = 4;

  public final File location;

  private final @Nullable ZipFile zip;
  private final boolean isBorrowed;

  public Archive(File location) throws IOException {
    this.location = location;
    zip = location.isFile() ? new JarFile(location, false) : null;
    isBorrowed = false;
  }

  /** A jar that a class loader has open, and that stays so. */
  Archive(JarFile jar) {
    location = new File(jar.getName());
    zip = jar;
    isBorrowed = true;
  }

  /** The jar or folder in which this loader finds a class. */
  public static @Nullable File of(String className, @Nullable ClassLoader loader) {
    String file = className.replace('.', '/') + ".class";
    return loader == null ? null : around(loader.getResource(file), file);
  }

  /** The jar or folder that has a file, from its URL and its path inside. Null if not on disk. */
  public static @Nullable File around(@Nullable URL file, String inner) {
    String url = String.valueOf(file);
    int start = url.indexOf("file:");
    int end = url.lastIndexOf("/" + inner);
    if (start < 0 || end < start) {
      return null;
    }
    // A jar's URL marks its end with !, and Tomcat a war's with *.
    end -= "!*".indexOf(url.charAt(end - 1)) >= 0 ? 1 : 0;
    return fileAt(url.substring(start, end));
  }

  static File fileAt(String fileUrl) {
    return new File(URI.create(fileUrl.replace(" ", "%20")).getSchemeSpecificPart());
  }

  public Attributes manifest() throws IOException {
    try (InputStream in = open(JarFile.MANIFEST_NAME)) {
      return (in == null ? new Manifest() : new Manifest(in)).getMainAttributes();
    }
  }

  public Properties properties(String name) throws IOException {
    Properties properties = new Properties();
    try (InputStream in = open(name)) {
      if (in != null) {
        properties.load(in);
      }
    }
    return properties;
  }

  /** The paths of Maven's properties. A jar that has its libraries merged in has theirs too. */
  public List<String> mavenProperties() {
    List<String> paths = new ArrayList<>();
    if (zip != null) {
      for (Enumeration<? extends ZipEntry> all = zip.entries(); all.hasMoreElements(); ) {
        String name = all.nextElement().getName();
        if (name.startsWith(MAVEN) && name.endsWith(POM_PROPERTIES)) {
          paths.add(name);
        }
      }
    } else {
      for (String group : list(MAVEN)) {
        for (String artifact : list(MAVEN + group)) {
          paths.add(MAVEN + group + "/" + artifact + POM_PROPERTIES);
        }
      }
    }
    return paths;
  }

  boolean has(String name) {
    return zip != null ? zip.getEntry(name) != null : new File(location, name).exists();
  }

  /** The packages that have classes in a folder of this archive, which ends in a slash if named. */
  Set<String> packages(String folder) {
    Set<String> packages = new HashSet<>();
    if (zip == null) {
      addPackages(folder, "", packages);
      return packages;
    }
    for (Enumeration<? extends ZipEntry> all = zip.entries(); all.hasMoreElements(); ) {
      String name = all.nextElement().getName();
      int end = name.lastIndexOf('/');
      if (name.startsWith(folder) && name.endsWith(".class") && end > folder.length()) {
        packages.add(name.substring(folder.length(), end).replace('/', '.'));
      }
    }
    return packages;
  }

  /** Stops at the first folder with a class, or at the depth that tells any maker. */
  private void addPackages(String root, String inner, Set<String> packages) {
    String[] names = list(root + inner);
    boolean isEnough = inner.split("/", -1).length > MAKER_DEPTH;
    for (String name : names) {
      isEnough |= !inner.isEmpty() && name.endsWith(".class");
    }
    for (String name : names) {
      if (isEnough) {
        packages.add(inner.substring(0, inner.length() - 1).replace('/', '.'));
      } else if (name.indexOf('.') < 0 && name.indexOf('-') < 0) {
        addPackages(root, inner + name + "/", packages);
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (zip != null && !isBorrowed) {
      zip.close();
    }
  }

  private String[] list(String folder) {
    String[] names = new File(location, folder).list();
    return names == null ? new String[0] : names;
  }

  private @Nullable InputStream open(String name) throws IOException {
    if (zip != null) {
      ZipEntry entry = zip.getEntry(name);
      return entry == null ? null : zip.getInputStream(entry);
    }
    File file = new File(location, name);
    return file.isFile() ? new FileInputStream(file) : null;
  }
}
