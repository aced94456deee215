package io.virtdrift.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.support.tls.Pem;
import io.virtdrift.support.tls.Tls;
import io.virtdrift.testing.Certificates;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import javax.net.ssl.SSLContext;

/** Requests with any method, headers and TLS identity. */
final class Clients {
    static final HttpClient PLAIN = builder().build();

    private Clients() {}

    static SSLContext context(Certificates authority, Certificates.Issued identity) {
        return Tls.context(
                identity == null ? null : Tls.keyManager(Pem.read(identity.certificate()), Pem.read(identity.key())),
                Tls.trustManager(Pem.read(authority.authorityFile())));
    }

    /** A new client, which has no connection or session to use again. */
    static HttpClient trusting(Certificates authority, Certificates.Issued identity) {
        return builder().sslContext(context(authority, identity)).build();
    }

    static String basic(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    /** {@code headers} holds names and values in turn. */
    static HttpResponse<byte[]> send(HttpClient client, String method, String url, String... headers)
            throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url))
                .timeout(Duration.ofSeconds(30))
                .method(method, HttpRequest.BodyPublishers.noBody());
        if (headers.length > 0) {
            request.headers(headers);
        }
        return client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    }

    static int status(HttpClient client, String url, String... headers) throws IOException, InterruptedException {
        return send(client, "GET", url, headers).statusCode();
    }

    private static HttpClient.Builder builder() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY);
    }
}
