package io.hugepg.controller.postgres;

import io.hugepg.controller.pki.KeepAlive;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.SocketAddress;
import java.time.Duration;
import java.time.Instant;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/**
 * A connection to a Postgres that its users control, with a limit on its life and on the size of its answers. It speaks
 * TLS itself, as the driver has no place for a check between TLS and its own parser.
 */
final class SessionSocket extends Socket {
    /** The protocol's SSLRequest. */
    private static final byte[] ASK_FOR_TLS = {0, 0, 0, 8, 0x04, (byte) 0xd2, 0x16, 0x2f};

    private final SSLContext context;
    private final Duration patience;
    private final Instant deadline;

    /** Null until the handshake is over, so that TLS itself gets the plain streams. */
    private @Nullable BoundedAnswers answers;

    private @Nullable OutputStream requests;

    /** Each read may take {@code patience}, and none starts after twice that: a trickle would reset a time-out. */
    SessionSocket(SSLContext context, Duration patience) {
        this.context = context;
        this.patience = patience;
        this.deadline = Instant.now().plus(patience.multipliedBy(2));
    }

    @Override
    public void connect(SocketAddress address, int timeout) throws IOException {
        super.connect(address, timeout);
        setTcpNoDelay(true);
        KeepAlive.enable(this);
        setSoTimeout((int) patience.toMillis());
        getOutputStream().write(ASK_FOR_TLS);
        if (getInputStream().read() != 'S') {
            throw new ProtocolException("it does not offer TLS");
        }
        // The context checks the chain. A pod's address is in no certificate, so there is no host name to check.
        SSLSocket tls = (SSLSocket)
                context.getSocketFactory().createSocket(this, getInetAddress().getHostAddress(), getPort(), true);
        tls.startHandshake();
        BoundedAnswers bounded = new BoundedAnswers(tls.getInputStream());
        requests = new FilterOutputStream(tls.getOutputStream()) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                bounded.renew();
                out.write(bytes, offset, length);
            }
        };
        answers = bounded;
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        return requests != null ? requests : super.getOutputStream();
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return answers != null ? answers : untilDeadline(super.getInputStream());
    }

    private InputStream untilDeadline(InputStream plain) {
        return new FilterInputStream(plain) {
            @Override
            public int read(byte[] into, int offset, int most) throws IOException {
                if (Instant.now().isAfter(deadline)) {
                    throw new ProtocolException("it did not finish in " + 2 * patience.toSeconds() + " s");
                }
                return in.read(into, offset, most);
            }
        };
    }
}
