package io.virtdrift.support.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.support.BadInputException;
import io.virtdrift.support.SmallFile;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text in PEM format.
 *
 * @param origin where it came from, for messages
 */
public record Pem(String origin, String text) {
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----[^-]*+-----END CERTIFICATE-----");

    public static Pem read(Path file) {
        return new Pem(file.toString(), new String(SmallFile.read(file), UTF_8).replace("\uFEFF", ""));
    }

    /** Its certificates, in order, of which there is at least one. A key in the same file is passed over. */
    public List<X509Certificate> certificates() {
        List<X509Certificate> certificates = new ArrayList<>();
        try {
            CertificateFactory factory = CertificateFactory.getInstance("X.509");
            for (Matcher block = CERTIFICATE.matcher(text); block.find(); ) {
                certificates.add((X509Certificate) factory.generateCertificate(
                        new ByteArrayInputStream(block.group().getBytes(UTF_8))));
            }
        } catch (GeneralSecurityException damaged) {
            throw new BadInputException(origin + " holds a damaged certificate; copy it again", damaged);
        }
        if (certificates.isEmpty()) {
            throw new BadInputException(
                    origin + " holds no certificate; name a PEM file with a BEGIN CERTIFICATE line");
        }
        return certificates;
    }

    /** Leaves out the text, which may be a secret. */
    @Override
    public String toString() {
        return origin;
    }
}
