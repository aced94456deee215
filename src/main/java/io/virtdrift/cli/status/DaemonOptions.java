package io.virtdrift.cli.status;

import io.virtdrift.client.DaemonClient;
import io.virtdrift.client.Endpoint;
import io.virtdrift.serve.security.WebFile;
import io.virtdrift.settings.Settings;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.tls.Pem;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A picocli mixin with the flags that say where a running daemon is, and how to be let in. */
public final class DaemonOptions {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    @Option(names = "--url", paramLabel = "URL", description = "The daemon's address, such as http://compute-7:9177.")
    private @Nullable String url;

    @Option(names = "--username", paramLabel = "NAME", description = "The user for basic auth.")
    private @Nullable String username;

    @Option(names = "--password-file", paramLabel = "FILE", description = "Holds the password for basic auth.")
    private @Nullable Path passwordFile;

    @Option(
            names = "--ca-file",
            paramLabel = "FILE",
            description = "PEM certificates to trust in place of the system's.")
    private @Nullable Path caFile;

    @Option(names = "--cert-file", paramLabel = "FILE", description = "A PEM client certificate.")
    private @Nullable Path certFile;

    @Option(names = "--key-file", paramLabel = "FILE", description = "The client certificate's PEM key.")
    private @Nullable Path keyFile;

    public boolean anyGiven() {
        return Stream.of(url, username, passwordFile, caFile, certFile, keyFile).anyMatch(Objects::nonNull);
    }

    /** Without {@code --url} it is found through the settings. */
    public DaemonClient client(SettingsOptions options) {
        if ((username == null) != (passwordFile == null)) {
            throw new BadInputException("basic auth needs both --username and --password-file; give the other too");
        }
        if ((certFile == null) != (keyFile == null)) {
            throw new BadInputException(
                    "a client certificate needs both --cert-file and --key-file; give the other too");
        }
        if (url != null) {
            return new DaemonClient(endpoint(parsedUrl(url)), null);
        }
        Settings.Web web = options.load().web();
        Optional<Pem> certificate = Optional.ofNullable(web.configFile()).flatMap(WebFile::certificate);
        return new DaemonClient(
                endpoint(DaemonClient.localUrl(web.address(), certificate.isPresent())), certificate.orElse(null));
    }

    private Endpoint endpoint(URI address) {
        return new Endpoint(
                address, TIMEOUT, username, passwordFile, null, caFile, certFile, keyFile, Endpoint.Scope.ALL);
    }

    private static URI parsedUrl(String text) {
        // The text is not repeated, since it may hold a password.
        String remedy =
                "--url is no plain address; write one such as http://compute-7:9177, and give credentials with --username and --password-file";
        try {
            URI parsed = new URI(text);
            if (!text.matches("https?://[^@?#]+") || parsed.getHost() == null || parsed.getPort() > 0xffff) {
                throw new BadInputException(remedy);
            }
            return parsed;
        } catch (URISyntaxException invalid) {
            throw new BadInputException(remedy, invalid);
        }
    }
}
