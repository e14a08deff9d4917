package capuchin.runtime.programs;

import capuchin.system.binder.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** A pipe whose reader waits in virtual time. A writer never waits. */
final class Pipe {
  private final Lock lock = new ReentrantLock();
  private final Condition changed = lock.newCondition();
  private final Deque<ByteBuffer> chunks = new ArrayDeque<>();
  private boolean closed;

  /** As on a phone, an interrupt does not end a read. */
  final InputStream source =
      new InputStream() {
        @Override
        public int read() {
          byte[] one = new byte[1];
          return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] out, int offset, int length) {
          return length == 0 ? 0 : take(out, offset, length);
        }

        @Override
        public int available() {
          return chunks.stream().mapToInt(ByteBuffer::remaining).sum();
        }

        @Override
        public void close() {
          end();
        }
      };

  final OutputStream sink =
      new OutputStream() {
        @Override
        public void write(int oneByte) throws IOException {
          write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
          Objects.checkFromIndexSize(offset, length, bytes.length);
          if (closed) {
            throw Refusal.of(new IOException("write failed: EPIPE (Broken pipe)"));
          }
          if (length > 0) {
            change(
                () ->
                    chunks.add(
                        ByteBuffer.wrap(Arrays.copyOfRange(bytes, offset, offset + length))));
          }
        }

        @Override
        public void close() {
          end();
        }
      };

  /** What has been written can still be read. */
  void end() {
    change(() -> closed = true);
  }

  private void change(Runnable change) {
    lock.lock();
    try {
      change.run();
      changed.signalAll();
    } finally {
      lock.unlock();
    }
  }

  private int take(byte[] out, int offset, int length) {
    lock.lock();
    while (chunks.isEmpty() && !closed) {
      // The end of the process throws from here, without the lock.
      changed.awaitUninterruptibly();
    }
    try {
      int count = 0;
      while (count < length && !chunks.isEmpty()) {
        int part = Math.min(length - count, chunks.peek().remaining());
        if (!chunks.peek().get(out, offset + count, part).hasRemaining()) {
          chunks.remove();
        }
        count += part;
      }
      return count > 0 ? count : -1;
    } finally {
      lock.unlock();
    }
  }
}
