package io.virtdrift.serve.security;

import io.virtdrift.support.tls.Pem;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A web configuration file of Prometheus's exporter-toolkit, checked.
 *
 * @param tls null for plain HTTP
 * @param users each name's bcrypt hash; empty if no password is asked for
 * @param headers to add to every reply
 */
public record WebFile(@Nullable ServerTls tls, Map<String, String> users, Map<String, String> headers) {
    static final String TLS_SECTION = "tls_server_config";

    private static final Pattern BCRYPT = Pattern.compile("\\$2[aby]\\$(\\d\\d)\\$[./A-Za-z0-9]{53}");
    private static final int LEAST_COST = 4;
    /** Each step doubles the time, and this one takes seconds. */
    private static final int MOST_COST = 15;

    private static final List<String> HEADERS = List.of(
            "Content-Security-Policy",
            "Strict-Transport-Security",
            "X-Content-Type-Options",
            "X-Frame-Options",
            "X-XSS-Protection");

    /** The certificate that a daemon with this web file shows, if it speaks TLS. The key need not be readable. */
    public static Optional<Pem> certificate(Path file) {
        YamlSection tls = YamlSection.read(file).section(TLS_SECTION);
        return tls.keys().isEmpty() ? Optional.empty() : Optional.of(ServerTls.certificate(tls));
    }

    static WebFile of(YamlSection file) {
        file.allowing(List.of(TLS_SECTION, "http_server_config", "basic_auth_users"));
        for (String protection : List.of(TLS_SECTION, "basic_auth_users")) {
            // A template that rendered nothing would otherwise leave the daemon open.
            if (file.keys().contains(protection)
                    && file.section(protection).keys().isEmpty()) {
                throw file.bad(protection, "is empty, and so protects nothing; fill it in or remove it");
            }
        }
        YamlSection tls = file.section(TLS_SECTION);
        YamlSection http = file.section("http_server_config").allowing(List.of("http2", "headers"));
        // It only permits HTTP/2, and every client falls back to HTTP/1.1.
        http.flag("http2", true);
        Map<String, String> users = users(file.section("basic_auth_users"));
        return new WebFile(tls.keys().isEmpty() ? null : ServerTls.of(tls), users, headers(http.section("headers")));
    }

    private static Map<String, String> users(YamlSection section) {
        Map<String, String> users = new LinkedHashMap<>();
        for (String name : section.keys()) {
            Matcher hash = BCRYPT.matcher(section.text(name).orElse("").strip());
            if (!hash.matches()) {
                throw section.bad(name, "needs a bcrypt hash as its password; make one with `htpasswd -nBC 10 \"\"`");
            }
            int cost = Integer.parseInt(hash.group(1));
            if (cost < LEAST_COST || cost > MOST_COST) {
                throw section.bad(
                        name,
                        "has a hash of cost " + cost + "; make one with a cost from " + LEAST_COST + " to "
                                + MOST_COST);
            }
            if (name.contains(":")) {
                throw section.bad(name, "cannot log in, since a colon ends a name in basic auth; rename it");
            }
            users.put(name, hash.group());
        }
        return users;
    }

    private static Map<String, String> headers(YamlSection section) {
        Map<String, String> headers = new LinkedHashMap<>();
        for (String name : section.allowing(HEADERS).keys()) {
            String value = section.text(name).orElse("").strip();
            if (!value.matches("[ -~]+")) {
                throw section.bad(name, "needs a value of one line, in ASCII");
            }
            headers.put(name, value);
        }
        return headers;
    }
}
