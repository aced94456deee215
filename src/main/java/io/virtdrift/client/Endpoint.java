package io.virtdrift.client;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP server that we call, and how to authenticate to it. Secrets stay in their files.
 *
 * @param caFile PEM certificates to trust in place of the system's
 * @param scope our part of a store that holds more
 */
public record Endpoint(
        URI url,
        Duration timeout,
        @Nullable String username,
        @Nullable Path passwordFile,
        @Nullable Path bearerTokenFile,
        @Nullable Path caFile,
        @Nullable Path certFile,
        @Nullable Path keyFile,
        Scope scope) {
    /**
     * Each text is empty for none.
     *
     * @param matchers PromQL's label matchers, each followed by a comma
     */
    public record Scope(String tenantHeader, String tenant, String matchers) {
        public static final Scope ALL = new Scope("", "", "");
    }

    public static Endpoint plain(URI url, Duration timeout) {
        return new Endpoint(url, timeout, null, null, null, null, null, null, Scope.ALL);
    }
}
