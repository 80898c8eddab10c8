package io.manto.cluster.transport;

import io.grpc.netty.GrpcSslContexts;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * How members prove themselves to each other. Both sides need a certificate from the authority that has the DNS name
 * {@link #NAME}: so one certificate serves wherever a process runs, and the authority's other certificates open nothing.
 */
public record MutualTls(SslContext server, SslContext client) {
    public static final String NAME = "manto-cluster";

    private static final String PROTOCOL = "TLSv1.3";
    private static final int DNS_NAME = 2;

    /** What TLS 1.3 gives a trust manager. */
    private static final String ANY_KEY_EXCHANGE = "UNKNOWN";

    /** All three files are PEM. It fails if the other members would refuse this certificate. */
    public static MutualTls load(Path certificate, Path key, Path authority)
            throws IOException, GeneralSecurityException {
        verify(certificates(certificate), certificates(authority));
        return new MutualTls(
                GrpcSslContexts.forServer(certificate.toFile(), key.toFile())
                        .trustManager(authority.toFile())
                        .clientAuth(ClientAuth.REQUIRE)
                        .protocols(PROTOCOL)
                        .build(),
                GrpcSslContexts.forClient()
                        .keyManager(certificate.toFile(), key.toFile())
                        .trustManager(authority.toFile())
                        .protocols(PROTOCOL)
                        .build());
    }

    private static void verify(List<X509Certificate> chain, List<X509Certificate> authorities)
            throws IOException, GeneralSecurityException {
        if (!isForMember(chain.get(0))) {
            throw new GeneralSecurityException("the certificate lacks the DNS name " + NAME + " (subjectAltName)");
        }
        chain.get(0).checkValidity();
        KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
        trusted.load(null, null);
        for (X509Certificate authority : authorities) {
            trusted.setCertificateEntry("authority-" + trusted.size(), authority);
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(trusted);
        X509TrustManager judge = (X509TrustManager) factory.getTrustManagers()[0];
        judge.checkClientTrusted(chain.toArray(X509Certificate[]::new), ANY_KEY_EXCHANGE);
        judge.checkServerTrusted(chain.toArray(X509Certificate[]::new), ANY_KEY_EXCHANGE);
    }

    private static List<X509Certificate> certificates(Path file) throws IOException, GeneralSecurityException {
        try (InputStream in = Files.newInputStream(file)) {
            List<X509Certificate> found = CertificateFactory.getInstance("X.509").generateCertificates(in).stream()
                    .map(X509Certificate.class::cast)
                    .toList();
            if (found.isEmpty()) {
                throw new GeneralSecurityException(file + " holds no certificate");
            }
            return found;
        }
    }

    private static boolean isForMember(X509Certificate certificate) throws CertificateParsingException {
        Collection<List<?>> names = certificate.getSubjectAlternativeNames();
        return names != null && names.stream().anyMatch(name -> name.equals(List.of(DNS_NAME, NAME)));
    }

    /** The handshake has checked who signed the caller's certificate, but not whom it is for. */
    static boolean isWithMember(@Nullable SSLSession session) {
        try {
            return session != null && isForMember((X509Certificate) session.getPeerCertificates()[0]);
        } catch (SSLPeerUnverifiedException | CertificateParsingException e) {
            return false;
        }
    }
}
