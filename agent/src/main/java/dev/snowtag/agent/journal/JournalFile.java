package dev.snowtag.agent.journal;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A new file that only its owner can read, and that grows by whole lines. */
final class JournalFile implements Closeable {
  /** Far past the end, since Windows would keep readers out of locked content. */
  private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

  private static final long MAX_RESERVE = 64L << 20;

  private final File folder;

  /** Not a channel, which an interrupt would close. */
  private final RandomAccessFile file;

  private final @Nullable FileLock signOfLife;
  private long length;

  JournalFile(File folder) throws IOException {
    this.folder = folder;
    Files.createDirectories(folder.toPath());
    String random = Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE);
    File name = new File(folder, "snowtag-" + System.currentTimeMillis() + "-" + random + ".jsonl");
    createForOwner(name.toPath());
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
    long total = folder.getTotalSpace();
    return total > 0 && folder.getUsableSpace() - bytes < Math.min(MAX_RESERVE, total / 20);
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
}
