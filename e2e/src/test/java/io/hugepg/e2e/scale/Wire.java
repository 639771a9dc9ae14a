package io.hugepg.e2e.scale;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** As much of a server's side of Postgres's protocol as the JDBC driver needs for statements that it sends once. */
final class Wire {
    private static final int BIGINT = 20;
    private static final int TEXT = 25;
    private static final int TEXT_ARRAY = 1009;
    private static final Map<String, String> PARAMETERS = Map.of(
            "server_version",
            "17.6",
            "client_encoding",
            "UTF8",
            "DateStyle",
            "ISO, MDY",
            "TimeZone",
            "UTC",
            "integer_datetimes",
            "on",
            "standard_conforming_strings",
            "on",
            "application_name",
            "hugepg");

    private final DataInputStream in;
    private final DataOutputStream out;
    private final Function<String, Answer> database;

    /** With no columns for a statement that is no query. The value {@code {}} is an empty array, digits are a number, and all else is text. */
    record Answer(List<String> columns, List<List<String>> rows) {}

    private interface Body {
        void write(DataOutputStream body) throws IOException;
    }

    Wire(Socket socket, Function<String, Answer> database) throws IOException {
        this.in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        this.out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
        this.database = database;
    }

    static void acceptTls(Socket socket) throws IOException {
        socket.getInputStream().readNBytes(8);
        socket.getOutputStream().write('S');
    }

    void serve() throws IOException {
        receive();
        send('R', body -> body.writeInt(0));
        for (Map.Entry<String, String> parameter : PARAMETERS.entrySet()) {
            send('S', body -> body.writeBytes(parameter.getKey() + "\0" + parameter.getValue() + "\0"));
        }
        send('K', body -> body.writeLong(1));
        ready();
        Answer answer = new Answer(List.of(), List.of());
        for (int type = in.read(); type != -1 && type != 'X'; type = in.read()) {
            String[] fields = receive().split("\0", -1);
            switch (type) {
                case 'P' -> {
                    answer = database.apply(fields[1]);
                    send('1', body -> {});
                }
                case 'B' -> send('2', body -> {});
                case 'D' -> describe(answer);
                case 'E' -> execute(answer);
                case 'S' -> ready();
                case 'Q' -> {
                    execute(database.apply(fields[0]));
                    ready();
                }
                default -> throw new IllegalArgumentException("The stand-in for Postgres got a message " + (char) type);
            }
        }
    }

    private void describe(Answer answer) throws IOException {
        if (answer.columns().isEmpty()) {
            send('n', body -> {});
            return;
        }
        send('T', body -> {
            body.writeShort(answer.columns().size());
            for (int i = 0; i < answer.columns().size(); i++) {
                String sample =
                        answer.rows().isEmpty() ? "" : answer.rows().get(0).get(i);
                body.writeBytes(answer.columns().get(i) + "\0");
                body.write(new byte[6]); // of no table
                body.writeInt(sample.equals("{}") ? TEXT_ARRAY : sample.matches("\\d+") ? BIGINT : TEXT);
                body.writeShort(-1); // of any length
                body.writeInt(-1); // with no modifier
                body.writeShort(0); // as text
            }
        });
    }

    private void execute(Answer answer) throws IOException {
        for (List<String> row : answer.rows()) {
            send('D', body -> {
                body.writeShort(row.size());
                for (String value : row) {
                    body.writeInt(value.length());
                    body.writeBytes(value);
                }
            });
        }
        send(
                'C',
                body -> body.writeBytes(
                        answer.columns().isEmpty()
                                ? "SET\0"
                                : "SELECT " + answer.rows().size() + "\0"));
    }

    private void ready() throws IOException {
        send('Z', body -> body.write('I'));
        out.flush();
    }

    private String receive() throws IOException {
        return new String(in.readNBytes(in.readInt() - Integer.BYTES), StandardCharsets.UTF_8);
    }

    private void send(char type, Body body) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        body.write(new DataOutputStream(bytes));
        out.write(type);
        out.writeInt(bytes.size() + Integer.BYTES);
        bytes.writeTo(out);
    }
}
