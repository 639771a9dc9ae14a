package io.hugepg.controller.pki;

import java.io.IOException;
import java.net.Socket;
import jdk.net.ExtendedSocketOptions;

/** Notices a dead node while a long action is awaited, which a time-out could not tell from a slow one. */
public final class KeepAlive {
    private static final int SECONDS = 3;
    private static final int PROBES = 4;

    private KeepAlive() {}

    public static void enable(Socket socket) throws IOException {
        socket.setKeepAlive(true);
        socket.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, SECONDS);
        socket.setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, SECONDS);
        socket.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, PROBES);
    }
}
