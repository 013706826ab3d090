package dev.snowtag.agent.journal;

import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.Objects;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** A new file that only its owner can read, and that grows by whole lines. */
final class JournalFile implements Closeable {
  /** Far past the end, since Windows would keep readers out of locked content. */
  private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

  private static final long MAX_RESERVE = 64L << 20;
  private static final int BUFFER_BYTES = 64 << 10;

  private final File name;
  private final @Nullable Object identity;

  /** Not a channel, which an interrupt would close. */
  private final RandomAccessFile file;

  private final @Nullable FileLock signOfLife;
  private long length;

  JournalFile(File name) throws IOException {
    this.name = name;
    createForOwner(name.toPath());
    identity = identityOf(name);
    file = new RandomAccessFile(name, "rw");
    signOfLife = lock(file);
  }

  /** Whether the file has a lock, which the system drops however the JVM dies. */
  boolean isLocked() {
    return signOfLife != null;
  }

  long length() {
    return length;
  }

  /** Whether these bytes would eat into the last of the disk, which is left to the job. */
  boolean wouldFillDisk(int bytes) {
    long total = name.getTotalSpace();
    return total > 0 && name.getUsableSpace() - bytes < Math.min(MAX_RESERVE, total / 20);
  }

  /** Whether the file has been emptied, renamed or deleted, as log rotation does. */
  boolean wasTakenAway() {
    try {
      return file.length() < length || !Objects.equals(identity, identityOf(name));
    } catch (IOException failure) {
      return failure instanceof NoSuchFileException;
    }
  }

  /** Writes all of the lines, or none. */
  void append(byte[] lines) throws IOException {
    try {
      file.seek(length);
      file.write(lines);
      length += lines.length;
    } catch (IOException failure) {
      file.setLength(length);
      throw failure;
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** Replaces the closed file by its gzip. Returns the file that is left. */
  File compress() {
    File packed = new File(name + ".gz");
    File draft = new File(packed + ".tmp");
    try {
      createForOwner(draft.toPath());
      try (InputStream in = new FileInputStream(name);
          OutputStream to = new FileOutputStream(draft);
          OutputStream out = new QuickGzip(to)) {
        byte[] bytes = new byte[BUFFER_BYTES];
        for (int count = in.read(bytes); count >= 0; count = in.read(bytes)) {
          out.write(bytes, 0, count);
        }
      }
      Files.move(draft.toPath(), packed.toPath());
      name.delete();
      return packed;
    } catch (IOException full) {
      draft.delete();
      return name;
    }
  }

  private static @Nullable Object identityOf(File name) throws IOException {
    return Files.readAttributes(name.toPath(), BasicFileAttributes.class).fileKey();
  }

  private static void createForOwner(Path path) throws IOException {
    if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createFile(
          path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      return;
    }
    AclFileAttributeView acl =
        Files.getFileAttributeView(Files.createFile(path), AclFileAttributeView.class);
    acl.setAcl(
        Collections.singletonList(
            AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(acl.getOwner())
                .setPermissions(AclEntryPermission.values())
                .build()));
  }

  private static @Nullable FileLock lock(RandomAccessFile file) {
    try {
      return file.getChannel().tryLock(LOCKED_BYTE, 1, false);
    } catch (IOException fileSystemWithoutLocks) {
      return null;
    }
  }

  /** The CPU is the job's, and the quickest level gets most of what there is to get. */
  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, BUFFER_BYTES);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
