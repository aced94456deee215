package io.virtdrift.support.tls;

import io.virtdrift.support.BadInputException;
import java.io.IOException;
import java.io.StringReader;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;

/** Reads private keys. It stands apart so that BouncyCastle is loaded only when there is a key. */
final class PrivateKeys {
    private PrivateKeys() {}

    /** The key in PKCS #1, PKCS #8 or SEC 1 form, which must belong to the first of {@code certificates}. */
    static PrivateKey matching(Pem key, Pem certificates) {
        PublicKey published = certificates.certificates().get(0).getPublicKey();
        String signature = switch (published.getAlgorithm()) {
            case "RSA" -> "SHA256withRSA";
            case "EC" -> "SHA256withECDSA";
            case "EdDSA" -> "EdDSA";
            default ->
                throw new BadInputException(certificates + " has a key of type " + published.getAlgorithm()
                        + "; use RSA, ECDSA or Ed25519");
        };
        String mismatch = key + " is not the key of the first certificate in " + certificates
                + "; name a pair that belongs together";
        try {
            PrivateKey secret = KeyFactory.getInstance(published.getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(pkcs8(key)));
            Signature signer = Signature.getInstance(signature);
            signer.initSign(secret);
            signer.update(published.getEncoded());
            byte[] proof = signer.sign();
            signer.initVerify(published);
            signer.update(published.getEncoded());
            if (!signer.verify(proof)) {
                throw new BadInputException(mismatch);
            }
            return secret;
        } catch (GeneralSecurityException otherType) {
            throw new BadInputException(mismatch, otherType);
        }
    }

    private static byte[] pkcs8(Pem key) {
        try (PEMParser parser = new PEMParser(new StringReader(key.text()))) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                if (block instanceof PEMKeyPair pair) {
                    return pair.getPrivateKeyInfo().getEncoded();
                }
                if (block instanceof PrivateKeyInfo info) {
                    return info.getEncoded();
                }
                if (block instanceof PEMEncryptedKeyPair || block instanceof PKCS8EncryptedPrivateKeyInfo) {
                    throw new BadInputException(
                            key + " is encrypted; write it without a passphrase (openssl pkey -in OLD -out NEW)");
                }
            }
        } catch (IOException | IllegalArgumentException | IllegalStateException damaged) {
            throw new BadInputException(key + " holds a damaged key; copy it again", damaged);
        }
        throw new BadInputException(key + " holds no private key; name a PEM file with a BEGIN PRIVATE KEY line");
    }
}
