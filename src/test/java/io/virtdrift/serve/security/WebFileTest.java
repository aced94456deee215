package io.virtdrift.serve.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.virtdrift.support.BadInputException;
import io.virtdrift.testing.Certificates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebFileTest {
    private static final String HASH = Certificates.bcrypt("secret");

    @TempDir
    static Path dir;

    @BeforeAll
    static void issue() {
        Certificates authority = new Certificates(dir, "ca");
        authority.issue("server", "localhost");
        authority.issue("other", "localhost");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            basic_auth_user: {}                              | line 1: basic_auth_user is not supported; remove it, or write one of
            rate_limit: {interval: 1s}                       | rate_limit is not supported
            basic_auth_users: {prometheus: hunter2}          | prometheus needs a bcrypt hash
            basic_auth_users: {prometheus: }                 | prometheus needs a bcrypt hash
            basic_auth_users: [prometheus]                   | expected lines of the form
            basic_auth_users: {a: HASH, a: HASH}             | a stands twice
            basic_auth_users: {"a:b": HASH}                  | a:b cannot log in
            basic_auth_users: {a: COSTLY}                    | has a hash of cost 31
            basic_auth_users: {a: "hunter2                   | correct the YAML
            {}\\n---\\nbasic_auth_users: {a: HASH}           | line 2: but found another document
            http_server_config: {headers: {Server: x}}       | Server is not supported
            http_server_config: {http2: perhaps}             | http2 must be true or false
            tls_server_config: {cert_file: server.crt}       | key_file is missing
            tls_server_config: {min_version: TLS13}          | cert_file is missing
            tls_server_config: {cert_file: "", key_file: ""} | cert_file is missing
            tls_server_config:                               | tls_server_config is empty
            basic_auth_users:                                | basic_auth_users is empty
            tls_server_config: {cert_file: server.crt, key_file: other.key} | other.key is not the key of the first certificate
            tls_server_config: {cert_file: gone.crt, key_file: server.key}  | gone.crt does not exist
            """)
    void refusesWhatItCannotObey(String yaml, String complaint) {
        assertRefused(
                yaml.replace("\\n", "\n").replace("HASH", HASH).replace("COSTLY", HASH.replace("$04$", "$31$")),
                complaint);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            curve_preferences: [X25519]                  | line 4: curve_preferences is not supported
            client_auth_type: RequireAnyClientCert       | RequireAnyClientCert is not supported; write RequireAndVerifyClientCert
            client_auth_type: RequireAndVerifyClientCert | add client_ca_file
            client_ca_file: ca.crt                       | the client CA would protect nothing
            client_allowed_sans: [prometheus]            | needs client_auth_type
            client_allowed_sans: []                      | would admit nobody
            client_allowed_sans: prometheus              | must be a list
            min_version: TLS10                           | TLS10 is not supported; write TLS12 or TLS13
            cipher_suites: [TLS_RSA_WITH_RC4_128_SHA]    | which this Java does not offer
            cert: text                                   | stands beside cert_file
            """)
    void refusesTlsSettingsThatItCannotObey(String line, String complaint) {
        assertRefused("tls_server_config:\n  cert_file: server.crt\n  key_file: server.key\n  " + line, complaint);
    }

    @Test
    void refusesAFileThatIsTooLargeOrTooDeep() {
        assertRefused("#".repeat(2 << 20), "larger than 1 MiB");
        assertRefused("[".repeat(100_000), "YAML");
    }

    @Test
    void readsAFileAsWindowsSavesItWithInlineCertificates() throws IOException {
        String yaml = "\uFEFF# A comment\ntls_server_config:\n  cert: |\n"
                + Files.readString(dir.resolve("server.crt")).indent(4)
                + "  key: |\n" + Files.readString(dir.resolve("server.key")).indent(4)
                + "  prefer_server_cipher_suites: False\nbasic_auth_users:\n  1234: '" + HASH + "'\n";

        WebFile web = read(yaml.replace("\n", "\r\n"));

        assertThat(web.users()).isEqualTo(Map.of("1234", HASH));
        assertThat(web.tls().parameters().getUseCipherSuitesOrder()).isFalse();
        assertThat(web.tls().parameters().getCipherSuites())
                .isNotEmpty()
                .noneMatch(suite -> suite.matches("TLS_RSA.*|.*CBC.*"));
    }

    @Test
    void aFileWithOnlyCommentsAsksForNothing() throws IOException {
        assertThat(read("# Nothing yet.\n")).isEqualTo(new WebFile(null, Map.of(), Map.of()));
    }

    @Property(tries = 300, seed = "1")
    void anyTextIsObeyedOrRefusedWithAMessage(@ForAll("yaml") String yaml) throws IOException {
        Path file = Files.writeString(Files.createTempFile("web", ".yml"), yaml);
        try {
            Gate.check(file);
        } catch (BadInputException refused) {
            assertThat(refused).hasMessageContaining(file.getParent().toString());
        } finally {
            Files.delete(file);
        }
    }

    @Provide
    Arbitrary<String> yaml() {
        return Arbitraries.of(
                        "tls_server_config",
                        "basic_auth_users",
                        "http_server_config",
                        "headers",
                        "cert_file",
                        ": ",
                        ":\n  ",
                        "\n",
                        "- ",
                        "[",
                        "]",
                        "{",
                        "}",
                        "&a ",
                        "*a",
                        "<<",
                        "!!int ",
                        "? ",
                        "\"",
                        "\\U",
                        "\0",
                        "\t",
                        "~",
                        "%YAML ",
                        "x")
                .list()
                .ofMaxSize(10)
                .map(parts -> String.join("", parts));
    }

    private static void assertRefused(String yaml, String complaint) {
        assertThatThrownBy(() -> read(yaml))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(complaint)
                .hasMessageNotContainingAny("\n", "hunter2");
    }

    private static WebFile read(String yaml) throws IOException {
        return WebFile.of(YamlSection.read(Files.writeString(dir.resolve("web.yml"), yaml)));
    }
}
