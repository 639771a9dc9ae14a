package io.hugepg.controller.pki;

import javax.net.ssl.SSLContext;

/** A pod's address, and the TLS with which the operator may speak to it. */
public record Endpoint(String address, SSLContext tls) {
    /** The authority part of a URL. */
    public String at(int port) {
        return (address.contains(":") ? "[" + address + "]" : address) + ":" + port;
    }
}
