package io.virtdrift.client;

import io.virtdrift.support.UnavailableException;
import io.virtdrift.support.tls.Pem;
import java.io.IOException;
import java.io.StringWriter;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Calls a running daemon's API.  */
public final class DaemonClient {
    /** Ten thousand VMs take a fifth of this. */
    private static final int MOST_ANSWER_BYTES = 32 << 20;

    private final Endpoint endpoint;
    private final HttpCaller http;

    /** {@code ownCertificate} is the one that the daemon on this host shows, if it is that daemon which is called. */
    public DaemonClient(Endpoint endpoint, @Nullable Pem ownCertificate) {
        this.endpoint = endpoint;
        http = new HttpCaller(
                endpoint,
                new Credentials(
                        endpoint,
                        ownCertificate == null
                                ? null
                                : ownCertificate.certificates().get(0)),
                MOST_ANSWER_BYTES);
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
            Map.Entry<Integer, String> answer = http.get("/api/v1/" + path, response -> {
                StringWriter text = new StringWriter();
                response.body().transferTo(text);
                return Map.entry(response.status(), text.toString());
            });
            int status = answer.getKey();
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
            return Optional.of(answer.getValue());
        } catch (HttpCaller.OversizedException large) {
            throw notADaemon();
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

    private UnavailableException failure(String what, String remedy) {
        return new UnavailableException(endpoint.url() + " " + what + "; " + remedy);
    }
}
