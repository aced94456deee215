package io.virtdrift.collect.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.model.BadInputException;
import io.virtdrift.model.Endpoint;
import io.virtdrift.model.Text;
import io.virtdrift.tls.Tls;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Proves who we are to an endpoint. The files are read again as they change, so secrets can be renewed. */
public final class Credentials {
    private static final int MOST_SECRET_BYTES = 1 << 16;

    private final Endpoint endpoint;
    private @Nullable SSLSocketFactory sockets;
    private List<Long> certificateTimes = List.of();

    public Credentials(Endpoint endpoint) {
        this.endpoint = endpoint;
        authorization();
        renewSockets();
    }

    public void applyTo(HttpURLConnection connection) {
        String authorization = authorization();
        if (authorization != null) {
            connection.setRequestProperty("Authorization", authorization);
        }
        if (connection instanceof HttpsURLConnection secure) {
            SSLSocketFactory current = renewSockets();
            if (current != null) {
                secure.setSSLSocketFactory(current);
            }
        }
    }

    private @Nullable String authorization() {
        if (endpoint.bearerTokenFile() != null) {
            return "Bearer " + secret(endpoint.bearerTokenFile());
        }
        if (endpoint.username() == null || endpoint.passwordFile() == null) {
            return null;
        }
        return "Basic "
                + Base64.getEncoder()
                        .encodeToString((endpoint.username() + ":" + secret(endpoint.passwordFile())).getBytes(UTF_8));
    }

    /** Null if no certificate is configured, which leaves the JDK's defaults. */
    private synchronized @Nullable SSLSocketFactory renewSockets() {
        List<Long> times = Stream.of(endpoint.caFile(), endpoint.certFile(), endpoint.keyFile())
                .filter(Objects::nonNull)
                .map(file -> file.toFile().lastModified())
                .toList();
        if (!times.equals(certificateTimes)) {
            sockets = Tls.clientContext(endpoint).getSocketFactory();
            certificateTimes = times;
        }
        return sockets;
    }

    private static String secret(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            byte[] content = bytes.readNBytes(MOST_SECRET_BYTES + 1);
            String secret = new String(content, UTF_8).strip();
            if (secret.isEmpty()
                    || content.length > MOST_SECRET_BYTES
                    || !Text.printable(secret).equals(secret)) {
                throw new BadInputException(
                        file + " does not hold one line of up to 64 KiB; put only the password or token in it");
            }
            return secret;
        } catch (IOException failure) {
            throw new BadInputException(
                    file + " cannot be read; check that it exists, and that this user may read it", failure);
        }
    }
}
