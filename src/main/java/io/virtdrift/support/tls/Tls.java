package io.virtdrift.support.tls;

import io.virtdrift.support.BadInputException;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Makes TLS contexts from PEM text. A file that cannot be used throws {@link BadInputException}. */
public final class Tls {
    private Tls() {}

    /** Without {@code identity} it shows no certificate; without {@code trust} it trusts the system's authorities. */
    public static SSLContext context(@Nullable KeyManager identity, @Nullable TrustManager trust) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    identity == null ? null : new KeyManager[] {identity},
                    trust == null ? null : new TrustManager[] {trust},
                    null);
            return context;
        } catch (GeneralSecurityException failure) {
            throw new IllegalStateException("every JRE has TLS", failure);
        }
    }

    /** {@code chain} holds our own certificate first, then any intermediates. */
    public static KeyManager keyManager(Pem chain, Pem key) {
        try {
            KeyStore store = emptyStore();
            char[] noPassword = {};
            store.setKeyEntry(
                    "own",
                    PrivateKeys.matching(key, chain),
                    noPassword,
                    chain.certificates().toArray(X509Certificate[]::new));
            KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            factory.init(store, noPassword);
            return factory.getKeyManagers()[0];
        } catch (GeneralSecurityException | IOException failure) {
            throw new BadInputException(
                    "cannot use " + chain + " (" + failure.getMessage() + "); issue it again", failure);
        }
    }

    public static TrustManager trustManager(Pem authorities) {
        return trustManager(authorities.certificates());
    }

    public static TrustManager trustManager(List<X509Certificate> authorities) {
        try {
            KeyStore store = emptyStore();
            for (X509Certificate authority : authorities) {
                store.setCertificateEntry("authority" + store.size(), authority);
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(store);
            return factory.getTrustManagers()[0];
        } catch (GeneralSecurityException | IOException failure) {
            throw new IllegalStateException("every JRE can trust a certificate", failure);
        }
    }

    /** The store never leaves memory, and PKCS12 would spend 10,000 rounds of hashing on each key. */
    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }
}
