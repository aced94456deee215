package io.virtdrift.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.ECGenParameterSpec;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A certificate authority that lasts for one test, and writes PEM files into a folder. */
public final class Certificates {
    private static final AtomicLong SERIAL = new AtomicLong();

    private final Path dir;
    private final String authority;
    private final KeyPair authorityKeys = keys("EC");

    public record Issued(Path certificate, Path key) {}

    public Certificates(Path dir, String authority) {
        this.dir = dir;
        this.authority = authority;
        write(authorityFile(), sign(authority, authorityKeys, List.of()));
    }

    /** A hash of the lowest cost, for a web file. */
    public static String bcrypt(String password) {
        return OpenBSDBCrypt.generate(password.getBytes(UTF_8), new byte[16], 4);
    }

    public static KeyPair keys(String algorithm) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
            switch (algorithm) {
                case "EC" -> generator.initialize(new ECGenParameterSpec("secp256r1"));
                case "RSA" -> generator.initialize(2048);
                default -> {}
            }
            return generator.generateKeyPair();
        } catch (GeneralSecurityException failure) {
            throw new AssertionError(failure);
        }
    }

    /** Writes objects that BouncyCastle knows as PEM. */
    public static Path write(Path file, Object... blocks) {
        try (JcaPEMWriter out = new JcaPEMWriter(Files.newBufferedWriter(file))) {
            for (Object block : blocks) {
                out.writeObject(block);
            }
            return file;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public Path authorityFile() {
        return dir.resolve(authority + ".crt");
    }

    /** Writes {@code NAME.crt} and {@code NAME.key}, for these DNS names and IP addresses. */
    public Issued issue(String name, String... hosts) {
        return issue(name, keys("EC"), hosts);
    }

    public Issued issue(String name, KeyPair keys, String... hosts) {
        try {
            return new Issued(
                    write(dir.resolve(name + ".crt"), sign(name, keys, List.of(hosts))),
                    write(dir.resolve(name + ".key"), new JcaPKCS8Generator(keys.getPrivate(), null).generate()));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private Object sign(String name, KeyPair keys, List<String> hosts) {
        X509v3CertificateBuilder builder = new JcaX509v3CertificateBuilder(
                new X500Name("CN=" + authority),
                BigInteger.valueOf(SERIAL.incrementAndGet()),
                Date.from(Instant.now().minusSeconds(3600)),
                Date.from(Instant.now().plusSeconds(86_400)),
                new X500Name("CN=" + name),
                keys.getPublic());
        try {
            builder.addExtension(Extension.basicConstraints, true, new BasicConstraints(name.equals(authority)));
            if (!hosts.isEmpty()) {
                builder.addExtension(
                        Extension.subjectAlternativeName,
                        false,
                        new GeneralNames(hosts.stream()
                                .map(host -> new GeneralName(
                                        host.matches("[\\d.]+|.*:.*") ? GeneralName.iPAddress : GeneralName.dNSName,
                                        host))
                                .toArray(GeneralName[]::new)));
            }
            return builder.build(new JcaContentSignerBuilder("SHA256withECDSA").build(authorityKeys.getPrivate()));
        } catch (IOException | OperatorCreationException failure) {
            throw new AssertionError(failure);
        }
    }
}
