package io.manto.server.config;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;

/** The PEM files with which the server proves who it is. */
public record Tls(Path certificate, Path key) {
    public static final List<String> PROTOCOLS = List.of("TLSv1.3", "TLSv1.2");

    public SslContext serverContext() throws SSLException {
        return SslContextBuilder.forServer(certificate.toFile(), key.toFile())
                .protocols(PROTOCOLS)
                .build();
    }

    /** Why they can't be used, if they can't. */
    Optional<String> problem(String certificateOption, String keyOption) {
        try {
            serverContext();
            return keyMatches()
                    ? Optional.empty()
                    : Optional.of(keyOption + " is not the key of the first certificate in " + certificateOption);
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            return Optional.of(certificateOption + " must be a readable PEM certificate chain, and " + keyOption
                    + " an unencrypted PEM key: " + e.getMessage());
        }
    }

    /** Otherwise the server would start, and then fail every handshake. */
    private boolean keyMatches() throws IOException, GeneralSecurityException {
        PublicKey certified;
        try (InputStream in = Files.newInputStream(certificate)) {
            certified = CertificateFactory.getInstance("X.509")
                    .generateCertificate(in)
                    .getPublicKey();
        }
        Signature signature = Signature.getInstance(
                switch (certified.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> certified.getAlgorithm();
                });
        signature.initSign(privateKey(certified.getAlgorithm()));
        byte[] signed = signature.sign();
        signature.initVerify(certified);
        return signature.verify(signed);
    }

    private PrivateKey privateKey(String algorithm) throws IOException, GeneralSecurityException {
        try (PEMParser pem = new PEMParser(Files.newBufferedReader(key))) {
            for (Object part = pem.readObject(); part != null; part = pem.readObject()) {
                Object found = part instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : part;
                if (found instanceof PrivateKeyInfo info) {
                    return KeyFactory.getInstance(algorithm)
                            .generatePrivate(new PKCS8EncodedKeySpec(info.getEncoded()));
                }
            }
        }
        throw new IOException("there is no such key in " + key);
    }
}
