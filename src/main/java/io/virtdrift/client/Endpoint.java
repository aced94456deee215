package io.virtdrift.client;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP server that we call, and how to authenticate to it. Secrets stay in their files.
 *
 * @param caFile PEM certificates to trust in place of the system's
 */
public record Endpoint(
        URI url,
        Duration timeout,
        @Nullable String username,
        @Nullable Path passwordFile,
        @Nullable Path bearerTokenFile,
        @Nullable Path caFile,
        @Nullable Path certFile,
        @Nullable Path keyFile) {
    public static Endpoint plain(URI url, Duration timeout) {
        return new Endpoint(url, timeout, null, null, null, null, null, null);
    }
}
