package io.virtdrift.serve.security;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import java.security.KeyManagementException;
import java.security.SecureRandom;
import java.util.function.Supplier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLContextSpi;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLServerSocketFactory;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;

/**
 * Gives each new connection the TLS settings in force. The JDK's server keeps one context for life, so that one only
 * passes calls on. Swapping whole contexts also drops old sessions, which a client could resume after losing our trust.
 */
final class RenewedTls extends HttpsConfigurator {
    private final Supplier<ServerTls> current;

    RenewedTls(Supplier<ServerTls> current) {
        super(new SSLContext(new Forwarding(current), current.get().context().getProvider(), "TLS") {});
        this.current = current;
    }

    @Override
    public void configure(HttpsParameters connection) {
        connection.setSSLParameters(current.get().parameters());
    }

    private static final class Forwarding extends SSLContextSpi {
        private final Supplier<ServerTls> current;

        Forwarding(Supplier<ServerTls> current) {
            this.current = current;
        }

        @Override
        protected void engineInit(KeyManager[] keys, TrustManager[] trust, SecureRandom random)
                throws KeyManagementException {
            throw new KeyManagementException("the web file alone decides");
        }

        @Override
        protected SSLEngine engineCreateSSLEngine() {
            return current.get().context().createSSLEngine();
        }

        @Override
        protected SSLEngine engineCreateSSLEngine(String host, int port) {
            return current.get().context().createSSLEngine(host, port);
        }

        @Override
        protected SSLSocketFactory engineGetSocketFactory() {
            return current.get().context().getSocketFactory();
        }

        @Override
        protected SSLServerSocketFactory engineGetServerSocketFactory() {
            return current.get().context().getServerSocketFactory();
        }

        @Override
        protected SSLSessionContext engineGetServerSessionContext() {
            return current.get().context().getServerSessionContext();
        }

        @Override
        protected SSLSessionContext engineGetClientSessionContext() {
            return current.get().context().getClientSessionContext();
        }
    }
}
