package io.virtdrift.serve.security;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import io.virtdrift.reading.Moment;
import io.virtdrift.serve.http.Reply;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds every request to the web file, and follows changes to that file and to the certificates that it names. */
public final class Gate {
    private static final Logger LOG = LoggerFactory.getLogger(Gate.class);
    private static final double LOOK_SECONDS = 1;

    private final Path file;
    private final Supplier<Moment> clock;
    private Moment lookedAt;
    private String complaint = "";
    private Loaded loaded;

    /** {@code stamps} says how each file stood just before it was read. */
    private record Loaded(WebFile web, BasicAuth auth, Map<Path, String> stamps) {}

    /** Throws {@link BadInputException} for a file that cannot be obeyed in full. */
    public Gate(Path file, Supplier<Moment> clock) {
        this.file = file;
        this.clock = clock;
        this.lookedAt = clock.get();
        this.loaded = load(file, null);
    }

    public static void check(Path file) {
        load(file, null);
    }

    /** Empty for plain HTTP. */
    public Optional<HttpsConfigurator> tls() {
        return current().web().tls() == null
                ? Optional.empty()
                : Optional.of(new RenewedTls(
                        () -> Objects.requireNonNull(current().web().tls())));
    }

    /** Whether the request may be served. If not, it has been answered. */
    public boolean admits(HttpExchange exchange) throws IOException {
        Loaded now = current();
        now.web().headers().forEach(exchange.getResponseHeaders()::add);
        Reply reply = new Reply(exchange);
        ServerTls tls = now.web().tls();
        if (tls != null && !tls.admits(((HttpsExchange) exchange).getSSLSession())) {
            reply.text(403, "The client certificate has none of the names in client_allowed_sans.");
            return false;
        }
        BasicAuth.Verdict verdict =
                now.auth().check(exchange.getRequestHeaders().getFirst("Authorization"));
        if (verdict == BasicAuth.Verdict.REFUSED) {
            reply.header("WWW-Authenticate", "Basic realm=\"virtdrift\", charset=\"UTF-8\"")
                    .text(401, "A user name and its password are needed.");
        } else if (verdict == BasicAuth.Verdict.BUSY) {
            reply.header("Retry-After", "5").text(503, "Too many passwords are waiting to be checked. Try again.");
        }
        return verdict == BasicAuth.Verdict.ADMITTED;
    }

    private synchronized Loaded current() {
        Moment now = clock.get();
        if (now.secondsSince(lookedAt) >= LOOK_SECONDS) {
            lookedAt = now;
            if (!loaded.stamps().equals(stamps(loaded.stamps().keySet()))) {
                reload();
            }
        }
        return loaded;
    }

    /** A certificate and its key are not replaced at one instant, so a failure keeps the old ones and is tried again. */
    private void reload() {
        try {
            Loaded next = load(file, loaded);
            requireSameProtection(loaded.web(), next.web());
            loaded = next;
            complaint = "";
            LOG.info("Loaded {} again, after a change to it or to a certificate", file);
        } catch (BadInputException unusable) {
            String message = Text.printable(String.valueOf(unusable.getMessage()));
            if (!message.equals(complaint)) {
                complaint = message;
                LOG.warn("The earlier web settings stay in force: {}", message);
            }
        }
    }

    /** A file that is caught half written must not open the door. */
    private void requireSameProtection(WebFile before, WebFile after) {
        ServerTls oldTls = before.tls();
        ServerTls newTls = after.tls();
        if ((oldTls == null) != (newTls == null)) {
            throw new BadInputException(file + " switches TLS on or off; restart virtdrift for that");
        }
        boolean passwordsDropped = !before.users().isEmpty() && after.users().isEmpty();
        boolean certificatesDropped = oldTls != null
                && newTls != null
                && ((oldTls.parameters().getNeedClientAuth()
                                && !newTls.parameters().getNeedClientAuth())
                        || (!oldTls.allowedNames().isEmpty()
                                && newTls.allowedNames().isEmpty()));
        if (passwordsDropped || certificatesDropped) {
            throw new BadInputException(file + " drops a check on clients; restart virtdrift if you mean that");
        }
    }

    private static Loaded load(Path file, @Nullable Loaded earlier) {
        Map<Path, String> stamps = stamps(List.of(file));
        YamlSection yaml = YamlSection.read(file);
        stamps.putAll(stamps(ServerTls.files(yaml.section(WebFile.TLS_SECTION))));
        WebFile web = WebFile.of(yaml);
        boolean sameUsers = earlier != null && earlier.web().users().equals(web.users());
        return new Loaded(web, earlier != null && sameUsers ? earlier.auth() : new BasicAuth(web.users()), stamps);
    }

    private static Map<Path, String> stamps(Collection<Path> files) {
        Map<Path, String> stamps = new HashMap<>();
        for (Path file : files) {
            try {
                BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
                stamps.put(file, found.fileKey() + " " + found.lastModifiedTime() + " " + found.size());
            } catch (IOException unreadable) {
                stamps.put(file, "");
            }
        }
        return stamps;
    }
}
