package io.hugepg.controller.postgres;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A server's messages, up to a limit for each request. The driver allocates what a length announces and keeps every row,
 * so one superuser's gigabyte would end the operator for everyone. It is given a message only once all of it has come,
 * and {@link MessageCheck} has passed it.
 */
final class BoundedAnswers extends InputStream {
    static final int MOST_BYTES = 8 << 20;

    /** About what the driver keeps for a message, however short that is. */
    private static final int LEAST_COST = 512;

    /** A type, and a length that counts itself. */
    private static final int HEADER = 1 + Integer.BYTES;

    private static final int NOTICE = 'N';

    private final InputStream server;
    private final MessageCheck check = new MessageCheck();
    private ByteBuffer admitted = ByteBuffer.allocate(0);
    private long spent;

    /** After a failure in mid-message, the start of the next one is unknown. */
    private @Nullable ProtocolException broken;

    BoundedAnswers(InputStream server) {
        this.server = server;
    }

    /** A request has been sent, whose answer gets the whole limit. */
    void renew() {
        spent = 0;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int most) throws IOException {
        if (most == 0) {
            return 0;
        }
        while (!admitted.hasRemaining()) {
            if (broken != null) {
                throw broken;
            }
            int type = server.read();
            if (type < 0) {
                return -1;
            }
            try {
                receive(type);
            } catch (IOException e) {
                broken = e instanceof ProtocolException refusal
                        ? refusal
                        : new ProtocolException("it stopped in the middle of a message");
                throw e;
            }
        }
        int count = Math.min(most, admitted.remaining());
        admitted.get(into, offset, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private void receive(int type) throws IOException {
        byte[] field = new byte[Integer.BYTES];
        fill(field, 0);
        long length = Integer.toUnsignedLong(ByteBuffer.wrap(field).getInt());
        spend(Math.max(LEAST_COST, length));
        if (length < Integer.BYTES) {
            throw MessageCheck.malformed(type);
        }
        ByteBuffer message =
                ByteBuffer.allocate(1 + (int) length).put((byte) type).put(field);
        fill(message.array(), HEADER);
        // Nothing reads notices, and the driver would keep a stack trace for each.
        if (type != NOTICE) {
            spend(check.admit(type, message.slice()));
            admitted = message.rewind();
        }
    }

    private void fill(byte[] bytes, int from) throws IOException {
        if (server.readNBytes(bytes, from, bytes.length - from) < bytes.length - from) {
            throw new EOFException();
        }
    }

    private void spend(long bytes) throws ProtocolException {
        spent += bytes;
        if (spent > MOST_BYTES) {
            throw new ProtocolException("its answer is larger than " + (MOST_BYTES >> 20) + " MiB");
        }
    }
}
