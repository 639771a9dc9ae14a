package io.hugepg.controller.postgres;

import java.net.ProtocolException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;

/**
 * Admits the messages that one session needs, each only if its fields fill it exactly. The driver ignores the length of
 * most messages and reads their fields, so any slack would let a server hide a message that was never checked.
 */
final class MessageCheck {
    private static final int LONGEST_NAME = 63;
    private static final int LONGEST_SETTING = 4 << 10;
    private static final int LONGEST_ERROR = 64 << 10;

    /** Postgres reports about 15. */
    private static final int MOST_SETTINGS = 64;

    private static final int FIRST_USER_OID = 16_384;

    // About what the driver keeps for each of these, beyond the bytes that were sent.
    private static final int VALUE_COST = 24;
    private static final int COLUMN_COST = 512;
    private static final int ERROR_COST = 64 << 10;

    /** The driver keeps each setting for the whole session, so no request's limit bounds them. */
    private final Set<String> settings = new HashSet<>();

    /** Returns what the message costs in memory beyond its length. */
    long admit(int type, ByteBuffer body) throws ProtocolException {
        try {
            long cost = read(type, body);
            require(!body.hasRemaining(), type);
            return cost;
        } catch (BufferUnderflowException tooShort) {
            throw malformed(type);
        }
    }

    static ProtocolException malformed(int type) {
        return new ProtocolException("it sent a malformed message of type " + show(type));
    }

    private long read(int type, ByteBuffer body) throws ProtocolException {
        switch (type) {
            case 'D' -> {
                return dataRow(body);
            }
            case 'T' -> {
                return rowDescription(body);
            }
            case 'E' -> {
                return error(body);
            }
            case 'R' -> authentication(body);
            case 'S' -> parameterStatus(body);
            case 't' -> parameterDescription(body);
            // BackendKeyData: a process and its key.
            case 'K' -> skip(body, 2 * Integer.BYTES, type);
            // CommandComplete: a tag.
            case 'C' -> text(body, LONGEST_NAME, type);
            // ReadyForQuery: the state of the transaction.
            case 'Z' -> require("ITE".indexOf(body.get()) >= 0, type);
            // ParseComplete, BindComplete, CloseComplete, NoData, PortalSuspended and EmptyQueryResponse are empty.
            case '1', '2', '3', 'n', 's', 'I' -> {}
            default ->
                throw new ProtocolException("it sent a message of type " + show(type) + ", which was not asked for");
        }
        return 0;
    }

    private static long dataRow(ByteBuffer body) throws ProtocolException {
        int values = Short.toUnsignedInt(body.getShort());
        for (int i = 0; i < values; i++) {
            int length = body.getInt();
            // A length of -1 is NULL.
            skip(body, length == -1 ? 0 : length, 'D');
        }
        return (long) values * VALUE_COST;
    }

    private static long rowDescription(ByteBuffer body) throws ProtocolException {
        int columns = Short.toUnsignedInt(body.getShort());
        for (int i = 0; i < columns; i++) {
            text(body, LONGEST_NAME, 'T');
            // The table and the column's number in it, then the type, its length and its modifier.
            skip(body, 4 + 2 + 4 + 2 + 4, 'T');
            if (body.getShort() != 0) {
                // Binary arrays and numerics have lengths of their own, which the driver trusts.
                throw new ProtocolException("it sent a column in binary format");
            }
        }
        return (long) columns * COLUMN_COST;
    }

    private static long error(ByteBuffer body) throws ProtocolException {
        if (body.remaining() > LONGEST_ERROR) {
            throw new ProtocolException("it sent an error that is longer than " + (LONGEST_ERROR >> 10) + " KiB");
        }
        // A negative code is not ASCII, and the driver keeps an entry for each distinct character.
        for (byte code = body.get(); code != 0; code = body.get()) {
            require(code > 0, 'E');
            text(body, LONGEST_ERROR, 'E');
        }
        return ERROR_COST;
    }

    /** Any other code starts an exchange that has a parser of its own. */
    private static void authentication(ByteBuffer body) throws ProtocolException {
        if (body.getInt() != 0) {
            throw new ProtocolException("it asks for other credentials than the operator's certificate");
        }
    }

    private void parameterStatus(ByteBuffer body) throws ProtocolException {
        settings.add(text(body, LONGEST_NAME, 'S'));
        text(body, LONGEST_SETTING, 'S');
        if (settings.size() > MOST_SETTINGS) {
            throw new ProtocolException("it reports more than " + MOST_SETTINGS + " settings");
        }
    }

    /**
     * The driver can throw before it has read all of this one. With a small count and built-in types, what is left then
     * starts with a zero, which is no message's type.
     */
    private static void parameterDescription(ByteBuffer body) throws ProtocolException {
        int parameters = Short.toUnsignedInt(body.getShort());
        require(parameters < 256, 't');
        for (int i = 0; i < parameters; i++) {
            require(Integer.toUnsignedLong(body.getInt()) < FIRST_USER_OID, 't');
        }
    }

    private static String text(ByteBuffer body, int longest, int type) throws ProtocolException {
        int start = body.position();
        while (body.get() != 0) {
            require(body.position() - start <= longest, type);
        }
        return new String(
                body.array(), body.arrayOffset() + start, body.position() - start - 1, StandardCharsets.ISO_8859_1);
    }

    private static void skip(ByteBuffer body, int bytes, int type) throws ProtocolException {
        require(bytes >= 0 && bytes <= body.remaining(), type);
        body.position(body.position() + bytes);
    }

    private static void require(boolean holds, int type) throws ProtocolException {
        if (!holds) {
            throw malformed(type);
        }
    }

    private static String show(int type) {
        return type > ' ' && type <= '~' ? Character.toString(type) : Integer.toString(type);
    }
}
