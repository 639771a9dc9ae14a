package io.hugepg.controller.postgres;

import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;

class SessionSocketTest {
    @Test
    void aServerWithoutTlsIsToldNothing() throws Exception {
        assertRefused(new byte[] {'N'}, "does not offer TLS");
    }

    @Test
    void aServerThatTricklesIsCutOff() throws Exception {
        // It agrees to TLS, and announces a handshake record of 16 kB.
        assertRefused(new byte[] {'S', 22, 3, 3, 0x3f, 0}, "did not finish in 2 s");
    }

    private static void assertRefused(byte[] opening, String words) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket session = new SessionSocket(SSLContext.getDefault(), Duration.ofSeconds(1))) {
            new Thread(() -> trickle(server, opening)).start();

            assertThatIOException()
                    .isThrownBy(() -> session.connect(server.getLocalSocketAddress(), 0))
                    .withMessageContaining(words);
        }
    }

    private static void trickle(ServerSocket server, byte[] opening) {
        try (Socket client = server.accept()) {
            OutputStream out = client.getOutputStream();
            out.write(opening);
            for (int i = 0; i < 1000; i++) {
                Thread.sleep(20);
                out.write(0);
            }
        } catch (IOException | InterruptedException hungUp) {
            // The client has gone, as it should.
        }
    }
}
