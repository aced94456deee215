package io.virtdrift.support.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.virtdrift.support.BadInputException;
import io.virtdrift.testing.Certificates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import javax.net.ssl.X509KeyManager;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.sec.SECObjectIdentifiers;
import org.bouncycastle.util.io.pem.PemObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(strings = {"RSA", "EC", "Ed25519"})
    void readsEachKindOfKeyAlsoFromOneFileWithItsChain(String algorithm) throws IOException {
        KeyPair keys = Certificates.keys(algorithm);
        Certificates authority = new Certificates(dir, "ca");
        Certificates.Issued issued = authority.issue("server", keys);
        String joined = "\uFEFF" + Files.readString(issued.key()) + "subject=CN=server\n"
                + Files.readString(issued.certificate()) + Files.readString(authority.authorityFile());
        Pem all = Pem.read(Files.writeString(dir.resolve("all.pem"), joined.replace("\n", "\r\n")));

        X509KeyManager manager = (X509KeyManager) Tls.keyManager(all, all);

        assertThat(manager.getPrivateKey("own")).isEqualTo(keys.getPrivate());
        assertThat(manager.getCertificateChain("own")).hasSize(2);
    }

    @Test
    void readsOpensslsOlderForms() throws IOException {
        Certificates authority = new Certificates(dir, "ca");
        KeyPair rsa = Certificates.keys("RSA");
        KeyPair ec = Certificates.keys("EC");
        ECPrivateKey sec1 = new ECPrivateKey(
                256, ((java.security.interfaces.ECPrivateKey) ec.getPrivate()).getS(), SECObjectIdentifiers.secp256r1);
        Pem rsaKey = Pem.read(Certificates.write(dir.resolve("rsa.pem"), rsa.getPrivate()));
        Pem ecKey = Pem.read(Certificates.write(
                dir.resolve("ec.pem"),
                new PemObject("EC PARAMETERS", SECObjectIdentifiers.secp256r1.getEncoded()),
                new PemObject("EC PRIVATE KEY", sec1.getEncoded())));

        assertThat(rsaKey.text()).startsWith("-----BEGIN RSA PRIVATE KEY");
        assertThat(PrivateKeys.matching(
                        rsaKey, Pem.read(authority.issue("rsa", rsa).certificate())))
                .isEqualTo(rsa.getPrivate());
        assertThat(PrivateKeys.matching(
                                ecKey, Pem.read(authority.issue("ec", ec).certificate()))
                        .getAlgorithm())
                .isEqualTo("EC");
    }

    @Test
    void namesTheFileAndTheRemedyForEachMistake() {
        Certificates authority = new Certificates(dir, "ca");
        Certificates.Issued issued = authority.issue("server");
        Pem certificate = Pem.read(issued.certificate());
        Pem key = Pem.read(issued.key());
        String encrypted =
                "-----BEGIN EC PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00112233445566778899AABBCCDDEEFF\n\nAAAA\n-----END EC PRIVATE KEY-----\n";

        assertRefused(key, key, "server.key holds no certificate");
        assertRefused(certificate, certificate, "server.crt holds no private key");
        assertRefused(certificate, Pem.read(authority.issue("other").key()), "other.key is not the key of");
        assertRefused(
                certificate,
                Pem.read(
                        authority.issue("edwards", Certificates.keys("Ed25519")).key()),
                "edwards.key is not the key of");
        assertRefused(certificate, new Pem("locked", encrypted), "locked is encrypted");
        assertRefused(certificate, new Pem("cut", key.text().substring(0, 60)), "cut holds a damaged key");
        assertRefused(
                new Pem("torn", certificate.text().replaceFirst("\n.*\n", "\n")),
                key,
                "torn holds a damaged certificate");
        assertThatThrownBy(() -> Pem.read(Path.of("/dev/zero"))).hasMessageContaining("larger than 1 MiB");
    }

    private static void assertRefused(Pem certificate, Pem key, String complaint) {
        assertThatThrownBy(() -> Tls.keyManager(certificate, key))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(complaint);
    }
}
