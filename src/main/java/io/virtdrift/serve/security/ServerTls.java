package io.virtdrift.serve.security;

import io.virtdrift.support.tls.Pem;
import io.virtdrift.support.tls.Tls;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;

/**
 * A web file's {@code tls_server_config}, with its certificates loaded.
 *
 * @param allowedNames one of which a client's certificate must have as an alternative name; empty for any
 */
record ServerTls(SSLContext context, SSLParameters parameters, Set<String> allowedNames) {
    private static final String AUTH_TYPE = "client_auth_type";
    private static final String NO_CLIENT = "NoClientCert";
    private static final String OPTIONAL_CLIENT = "VerifyClientCertIfGiven";
    private static final String REQUIRED_CLIENT = "RequireAndVerifyClientCert";
    private static final List<String> KEYS = List.of(
            "cert_file",
            "key_file",
            "client_ca_file",
            "cert",
            "key",
            "client_ca",
            AUTH_TYPE,
            "client_allowed_sans",
            "min_version",
            "max_version",
            "cipher_suites",
            "prefer_server_cipher_suites");

    private static final List<String> VERSIONS = List.of("TLS12", "TLS13");
    private static final List<String> PROTOCOLS = List.of("TLSv1.2", "TLSv1.3");
    private static final Pattern TLS13_SUITE = Pattern.compile("TLS_(AES|CHACHA20)_.*");
    /** Forward secrecy and authenticated encryption. */
    private static final Pattern USUAL_TLS12_SUITE = Pattern.compile("TLS_ECDHE_.*_(GCM|POLY1305)_.*");

    /** RFC 5280's tags for an email address, a DNS name, a URI and an IP address. */
    private static final Set<Integer> NAME_TAGS = Set.of(1, 2, 6, 7);

    static ServerTls of(YamlSection section) {
        section.allowing(KEYS);
        Pem certificate = certificate(section);
        Pem key = pem(section, "key")
                .orElseThrow(() -> section.bad("key_file", "is missing from tls_server_config; add it"));
        Optional<Pem> authorities = pem(section, "client_ca");
        String authType = authType(section, authorities.isPresent());
        SSLContext context = Tls.context(
                Tls.keyManager(certificate, key),
                authorities.map(Tls::trustManager).orElse(null));

        SSLParameters parameters = new SSLParameters(suites(section, context), protocols(section));
        parameters.setUseCipherSuitesOrder(section.flag("prefer_server_cipher_suites", true));
        if (authType.equals(REQUIRED_CLIENT)) {
            parameters.setNeedClientAuth(true);
        } else {
            parameters.setWantClientAuth(authType.equals(OPTIONAL_CLIENT));
        }
        return new ServerTls(context, parameters, allowedNames(section, authType));
    }

    static Pem certificate(YamlSection section) {
        return pem(section, "cert")
                .orElseThrow(() -> section.bad("cert_file", "is missing from tls_server_config; add it"));
    }

    /** The files that the section names, whose change calls for loading it again. */
    static List<Path> files(YamlSection section) {
        return Stream.of("cert_file", "key_file", "client_ca_file")
                .flatMap(key -> section.path(key).stream())
                .toList();
    }

    /** The handshake has verified the chain, which leaves the names. */
    boolean admits(SSLSession session) {
        if (allowedNames.isEmpty()) {
            return true;
        }
        try {
            Collection<List<?>> names =
                    ((X509Certificate) session.getPeerCertificates()[0]).getSubjectAlternativeNames();
            return names != null
                    && names.stream()
                            .anyMatch(name -> NAME_TAGS.contains((Integer) name.get(0))
                                    && allowedNames.contains((String) name.get(1)));
        } catch (SSLPeerUnverifiedException | CertificateParsingException nameless) {
            return false;
        }
    }

    private static Optional<Pem> pem(YamlSection section, String key) {
        Optional<Path> file = section.path(key + "_file");
        Optional<String> inline = section.text(key);
        if (file.isPresent() && inline.isPresent()) {
            throw section.bad(key, "stands beside " + key + "_file; remove one of the two");
        }
        return file.map(Pem::read).or(() -> inline.map(text -> new Pem(key + " in the web file", text)));
    }

    private static String authType(YamlSection section, boolean hasAuthorities) {
        String type = section.text(AUTH_TYPE).orElse(NO_CLIENT);
        if (!List.of(NO_CLIENT, OPTIONAL_CLIENT, REQUIRED_CLIENT).contains(type)) {
            throw section.bad(
                    AUTH_TYPE,
                    type + " is not supported; write " + REQUIRED_CLIENT + ", " + OPTIONAL_CLIENT + " or " + NO_CLIENT);
        }
        if (type.equals(NO_CLIENT) && hasAuthorities) {
            throw section.bad(
                    AUTH_TYPE,
                    "asks for no client certificate, so the client CA would protect nothing; set it to "
                            + REQUIRED_CLIENT);
        }
        if (!type.equals(NO_CLIENT) && !hasAuthorities) {
            throw section.bad(
                    AUTH_TYPE, "needs the authority that signs your clients' certificates; add client_ca_file");
        }
        return type;
    }

    private static Set<String> allowedNames(YamlSection section, String authType) {
        String key = "client_allowed_sans";
        if (!section.keys().contains(key)) {
            return Set.of();
        }
        List<String> names = section.texts(key).orElse(List.of());
        if (names.isEmpty()) {
            throw section.bad(key, "is empty, which would admit nobody; add a name or remove it");
        }
        if (!authType.equals(REQUIRED_CLIENT)) {
            throw section.bad(key, "needs " + AUTH_TYPE + ": " + REQUIRED_CLIENT + "; add that");
        }
        return names.stream().map(ServerTls::asJavaWritesIt).collect(Collectors.toUnmodifiableSet());
    }

    /** People shorten IPv6 addresses, and Java does not. Within brackets a name is never looked up. */
    private static String asJavaWritesIt(String name) {
        try {
            return name.matches("[0-9a-fA-F]*:[0-9a-fA-F:]+")
                    ? InetAddress.getByName("[" + name + "]").getHostAddress()
                    : name;
        } catch (UnknownHostException noAddress) {
            return name;
        }
    }

    private static String[] protocols(YamlSection section) {
        int least = version(section, "min_version", "TLS12");
        int most = version(section, "max_version", "TLS13");
        if (least > most) {
            throw section.bad("min_version", "is above max_version; lower it");
        }
        return PROTOCOLS.subList(least, most + 1).toArray(String[]::new);
    }

    private static int version(YamlSection section, String key, String otherwise) {
        String version = section.text(key).orElse(otherwise);
        if (!VERSIONS.contains(version)) {
            throw section.bad(key, version + " is not supported; write TLS12 or TLS13");
        }
        return VERSIONS.indexOf(version);
    }

    /** As in Go, the list chooses among the suites of TLS 1.2 alone. */
    private static String[] suites(YamlSection section, SSLContext context) {
        // The JVM's quick compiler leaves the CPU's AES instructions unused, so ChaCha20 takes a quarter of AES's time.
        List<String> enabled = Stream.of(context.getDefaultSSLParameters().getCipherSuites())
                .sorted(Comparator.comparing(suite -> !suite.contains("CHACHA20")))
                .toList();
        List<String> usual =
                enabled.stream().filter(USUAL_TLS12_SUITE.asMatchPredicate()).toList();
        List<String> chosen =
                section.texts("cipher_suites").filter(list -> !list.isEmpty()).orElse(usual);
        for (String suite : chosen) {
            if (!enabled.contains(suite)) {
                throw section.bad("cipher_suites", "has " + suite + ", which this Java does not offer; remove it");
            }
        }
        return Stream.concat(enabled.stream().filter(TLS13_SUITE.asMatchPredicate()), chosen.stream())
                .distinct()
                .toArray(String[]::new);
    }
}
