package io.virtdrift.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.model.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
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
    /** Debian's bundle of all public authorities is a fifth of this. */
    private static final int MOST_BYTES = 1 << 20;

    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----[^-]*+-----END CERTIFICATE-----");

    public static Pem read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw new BadInputException(file + " is larger than 1 MiB; name a PEM file");
            }
            return new Pem(file.toString(), new String(bytes, UTF_8).replace("\uFEFF", ""));
        } catch (NoSuchFileException missing) {
            throw new BadInputException(file + " does not exist; correct the path", missing);
        } catch (IOException failure) {
            throw new BadInputException(
                    "cannot read " + file + "; name a file that the user " + System.getProperty("user.name")
                            + " may read",
                    failure);
        }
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
