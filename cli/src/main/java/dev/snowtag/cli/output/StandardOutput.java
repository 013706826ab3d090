package dev.snowtag.cli.output;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/**
 * Standard output, which tells a reader that has seen enough, as {@code head} has, from a fault.
 */
public final class StandardOutput extends PrintWriter {
  private final Descriptor descriptor;

  public StandardOutput() {
    this(new Descriptor());
  }

  private StandardOutput(Descriptor descriptor) {
    super(descriptor, false, StandardCharsets.UTF_8);
    this.descriptor = descriptor;
  }

  public boolean readerHasLeft() {
    return descriptor.brokenPipe;
  }

  private static final class Descriptor extends FileOutputStream {
    volatile boolean brokenPipe;

    Descriptor() {
      super(FileDescriptor.out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        super.write(bytes, offset, length);
      } catch (IOException e) {
        // Java has no error number. Each system's message for this one names the pipe.
        brokenPipe = String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("pipe");
        throw e;
      }
    }
  }
}
