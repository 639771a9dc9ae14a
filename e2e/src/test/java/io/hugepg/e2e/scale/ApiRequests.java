package io.hugepg.e2e.scale;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** The operator's requests, from the API server's audit log. Those for its Lease are left out. */
final class ApiRequests {
    private static final Set<String> READS = Set.of("get", "list", "watch");

    private final Path log;
    private long offset;

    record Request(String verb, String uri) {
        boolean writes() {
            // To ask for its own rights, the operator creates an object that is never stored.
            return !READS.contains(verb) && !uri.endsWith("/selfsubjectrulesreviews");
        }
    }

    ApiRequests(Path log) {
        this.log = log;
    }

    /** Those since the last call. */
    List<Request> take() throws IOException {
        try (InputStream in = Files.newInputStream(log)) {
            in.skipNBytes(offset);
            String text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
            int whole = text.lastIndexOf('\n') + 1;
            offset += whole;
            return text.substring(0, whole)
                    .lines()
                    .map(Texts::parse)
                    .filter(event -> event.get("stage")
                            .asText()
                            .equals(
                                    event.get("verb").asText().equals("watch")
                                            ? "ResponseStarted"
                                            : "ResponseComplete"))
                    .filter(event -> !event.at("/objectRef/resource").asText().equals("leases"))
                    .map(event -> new Request(
                            event.get("verb").asText(), event.get("requestURI").asText()))
                    .toList();
        }
    }

    static List<String> writes(List<Request> requests) {
        return requests.stream()
                .filter(Request::writes)
                .map(request -> request.verb() + " " + request.uri())
                .toList();
    }
}
