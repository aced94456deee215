package io.virtdrift.app.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.collect.prometheus.Credentials;
import io.virtdrift.model.Endpoint;
import io.virtdrift.model.UnavailableException;
import io.virtdrift.tls.Pem;
import io.virtdrift.tls.Tls;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** Calls a running daemon's API. It follows no redirect, so credentials reach only the server that was named. */
public final class DaemonClient {
    /** Ten thousand VMs take a fifth of this. */
    private static final int MOST_ANSWER_BYTES = 32 << 20;

    private final Endpoint endpoint;
    private final @Nullable X509Certificate ownCertificate;

    /** {@code ownCertificate} is the one that the daemon on this host shows, if it is that daemon which is called. */
    public DaemonClient(Endpoint endpoint, @Nullable Pem ownCertificate) {
        this.endpoint = endpoint;
        this.ownCertificate =
                ownCertificate == null ? null : ownCertificate.certificates().get(0);
    }

    /** Where a daemon that listens on this address is reached from its own host. */
    public static URI localUrl(InetSocketAddress listening, boolean tls) {
        InetAddress address =
                listening.getAddress().isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : listening.getAddress();
        String host = address instanceof Inet6Address ? "[" + address.getHostAddress() + "]" : address.getHostAddress();
        return URI.create((tls ? "https://" : "http://") + host + ":" + listening.getPort());
    }

    /** The body of {@code /api/v1/PATH}, or empty for 404. */
    public Optional<String> get(String path) {
        try {
            HttpURLConnection connection = open(path);
            int status = connection.getResponseCode();
            if (status == HttpURLConnection.HTTP_NOT_FOUND) {
                return Optional.empty();
            }
            if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
                throw failure(
                        endpoint.username() == null ? "asks for a password" : "refused the password",
                        "give the right --username and --password-file");
            }
            if (status == HttpURLConnection.HTTP_FORBIDDEN) {
                throw failure("refused access", "give a --cert-file whose name is in its client_allowed_sans");
            }
            if (status != HttpURLConnection.HTTP_OK) {
                throw failure("answered HTTP " + status, "check that this is the daemon's address, or give --url");
            }
            try (InputStream body = connection.getInputStream()) {
                byte[] bytes = body.readNBytes(MOST_ANSWER_BYTES + 1);
                if (bytes.length > MOST_ANSWER_BYTES) {
                    throw notADaemon();
                }
                return Optional.of(new String(bytes, UTF_8));
            }
        } catch (ConnectException | UnknownHostException absent) {
            throw failure("cannot be reached", "start the daemon, or say where it is with --url");
        } catch (SocketTimeoutException silent) {
            throw failure(
                    "did not answer within " + endpoint.timeout().toSeconds() + " s",
                    "check that the daemon is not hung, and that the address is right");
        } catch (IOException broken) {
            throw failure(
                    "broke off (" + broken.getMessage() + ")",
                    isTls()
                            ? "check --ca-file, and give --cert-file and --key-file if it asks for a client certificate"
                            : "if it speaks TLS, give its --web.config.file or a --url with https");
        }
    }

    public UnavailableException notADaemon() {
        return failure("does not answer as virtdrift does", "say where the daemon is with --url");
    }

    private boolean isTls() {
        return endpoint.url().getScheme().equals("https");
    }

    private HttpURLConnection open(String path) throws IOException {
        URI url = URI.create(endpoint.url().toString().replaceFirst("/+$", "") + "/api/v1/" + path);
        if (isTls()) {
            // As the default, since a connection otherwise loads the system's authorities first, which takes 0.15 s.
            HttpsURLConnection.setDefaultSSLSocketFactory(
                    Tls.context(Tls.identity(endpoint), trust()).getSocketFactory());
        }
        HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection();
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) endpoint.timeout().toMillis());
        connection.setReadTimeout((int) endpoint.timeout().toMillis());
        Endpoint passwordAlone = new Endpoint(
                url, endpoint.timeout(), endpoint.username(), endpoint.passwordFile(), null, null, null, null);
        new Credentials(passwordAlone).applyTo(connection);
        if (ownCertificate != null && connection instanceof HttpsURLConnection secure) {
            // A host's certificate seldom names its loopback address. Being the very one in the web file proves more.
            secure.setHostnameVerifier((host, session) -> showsOwnCertificate(session));
        }
        return connection;
    }

    /** Null for the system's authorities. */
    private @Nullable TrustManager trust() {
        Path authorities = endpoint.caFile();
        if (authorities != null) {
            return Tls.trustManager(Pem.read(authorities));
        }
        return ownCertificate == null ? null : Tls.trustManager(List.of(ownCertificate));
    }

    private boolean showsOwnCertificate(SSLSession session) {
        try {
            return session.getPeerCertificates()[0].equals(ownCertificate);
        } catch (SSLPeerUnverifiedException none) {
            return false;
        }
    }

    private UnavailableException failure(String what, String remedy) {
        return new UnavailableException(endpoint.url() + " " + what + "; " + remedy);
    }
}
