package dev.snowtag.tagging.app;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Properties;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The files of a jar, a war or a folder of classes. One that is missing reads as empty. */
final class Archive implements AutoCloseable {
  private static final String MAVEN = "META-INF/maven/";
  private static final String POM_PROPERTIES = "/pom.properties";

  final File location;

  private final @Nullable ZipFile zip;

  Archive(File location) throws IOException {
    this.location = location;
    zip = location.isFile() ? new JarFile(location, false) : null;
  }

  /** The jar or folder that has a file, from its URL and its path inside. Null if not on disk. */
  static @Nullable File around(@Nullable URL file, String inner) {
    String url = String.valueOf(file);
    int start = url.indexOf("file:");
    int end = url.lastIndexOf("/" + inner);
    if (start < 0 || end < start) {
      return null;
    }
    // A jar's URL marks its end with !, and Tomcat a war's with *.
    end -= "!*".indexOf(url.charAt(end - 1)) >= 0 ? 1 : 0;
    return new File(
        URI.create(url.substring(start, end).replace(" ", "%20")).getSchemeSpecificPart());
  }

  Attributes manifest() throws IOException {
    try (InputStream in = open(JarFile.MANIFEST_NAME)) {
      return (in == null ? new Manifest() : new Manifest(in)).getMainAttributes();
    }
  }

  Properties properties(String name) throws IOException {
    Properties properties = new Properties();
    try (InputStream in = open(name)) {
      if (in != null) {
        properties.load(in);
      }
    }
    return properties;
  }

  /** The paths of Maven's properties. A jar that has its libraries merged in has theirs too. */
  List<String> mavenProperties() {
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

  @Override
  public void close() throws IOException {
    if (zip != null) {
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
