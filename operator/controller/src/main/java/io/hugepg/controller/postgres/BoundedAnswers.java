package io.hugepg.controller.postgres;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;

/**
 * A server's messages, up to a limit for each request. The driver allocates what a header announces and keeps every row
 * and notice, so one superuser's gigabyte would end the operator for everyone.
 */
final class BoundedAnswers extends InputStream {
    static final int MOST_BYTES = 8 << 20;

    /** About what the driver keeps for a message, however short that is. */
    private static final int LEAST_COST = 512;

    /** A type, and a length that counts itself. */
    private static final int HEADER = 5;

    private final PushbackInputStream server;
    private long spent;
    private int leftOfMessage;

    BoundedAnswers(InputStream server) {
        this.server = new PushbackInputStream(server, HEADER);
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
        if (leftOfMessage == 0 && !admitNext()) {
            return -1;
        }
        int count = server.read(into, offset, Math.min(most, leftOfMessage));
        leftOfMessage -= Math.max(0, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private boolean admitNext() throws IOException {
        byte[] header = server.readNBytes(HEADER);
        if (header.length < HEADER) {
            return false;
        }
        long length = Integer.toUnsignedLong(ByteBuffer.wrap(header).getInt(1));
        spent += Math.max(LEAST_COST, length);
        if (spent > MOST_BYTES) {
            throw new ProtocolException("its answer is larger than " + (MOST_BYTES >> 20) + " MiB");
        }
        server.unread(header);
        leftOfMessage = Math.max(HEADER, 1 + (int) length);
        return true;
    }
}
