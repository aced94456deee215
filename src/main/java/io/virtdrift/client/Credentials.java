package io.virtdrift.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.support.BadInputException;
import io.virtdrift.support.SmallFile;
import io.virtdrift.support.Text;
import io.virtdrift.support.tls.Pem;
import io.virtdrift.support.tls.Tls;
import java.net.HttpURLConnection;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** Proves who we are to an endpoint. The files are read again as they change, so secrets can be renewed. */
public final class Credentials {

    private final Endpoint endpoint;
    private final @Nullable X509Certificate pinned;
    private @Nullable SSLSocketFactory sockets;
    private List<Long> certificateTimes = List.of();

    /** A server that shows {@code pinned} is trusted under any name. */
    public Credentials(Endpoint endpoint, @Nullable X509Certificate pinned) {
        this.endpoint = endpoint;
        this.pinned = pinned;
        authorization();
        renewSockets();
    }

    public void applyTo(HttpURLConnection connection) {
        String authorization = authorization();
        if (authorization != null) {
            connection.setRequestProperty("Authorization", authorization);
        }
        if (!endpoint.scope().tenant().isEmpty()) {
            connection.setRequestProperty(
                    endpoint.scope().tenantHeader(), endpoint.scope().tenant());
        }
        if (connection instanceof HttpsURLConnection secure) {
            SSLSocketFactory current = renewSockets();
            if (current != null) {
                secure.setSSLSocketFactory(current);
            }
            if (pinned != null) {
                // A host's certificate seldom names its loopback address. Being the very one in the web file proves
                // more.
                secure.setHostnameVerifier((host, session) -> showsPinned(session));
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
        if (!times.equals(certificateTimes) || (sockets == null && pinned != null)) {
            sockets = context().getSocketFactory();
            // A connection first loads the default, which with the system's authorities takes 0.15 s. A process has one
            // endpoint.
            if (pinned != null) {
                HttpsURLConnection.setDefaultSSLSocketFactory(sockets);
            }
            certificateTimes = times;
        }
        return sockets;
    }

    /** It trusts the endpoint's authorities, else the pinned certificate, else the system's. */
    private SSLContext context() {
        Path authorities = endpoint.caFile();
        Path certificate = endpoint.certFile();
        Path key = endpoint.keyFile();
        TrustManager pin = pinned == null ? null : Tls.trustManager(List.of(pinned));
        return Tls.context(
                certificate == null || key == null ? null : Tls.keyManager(Pem.read(certificate), Pem.read(key)),
                authorities == null ? pin : Tls.trustManager(Pem.read(authorities)));
    }

    private boolean showsPinned(SSLSession session) {
        try {
            return session.getPeerCertificates()[0].equals(pinned);
        } catch (SSLPeerUnverifiedException none) {
            return false;
        }
    }

    private static String secret(Path file) {
        String secret = new String(SmallFile.read(file), UTF_8).strip();
        if (secret.isEmpty() || !Text.printable(secret).equals(secret)) {
            throw new BadInputException(file + " does not hold one line; put only the password or token in it");
        }
        return secret;
    }
}
