package io.manto.server.config;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** The PEM files with which the server proves who it is. */
public record Tls(Path certificate, Path key) {
    public static final List<String> PROTOCOLS = List.of("TLSv1.3", "TLSv1.2");

    private static final Pattern PRIVATE_KEY = Pattern.compile("-BEGIN PRIVATE KEY-+([^-]+)");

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
                    + " an unencrypted PKCS #8" + " PEM key (openssl pkcs8 -topk8 -nocrypt converts one): "
                    + e.getMessage());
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
        Matcher pem = PRIVATE_KEY.matcher(Files.readString(key));
        byte[] encoded = Base64.getMimeDecoder().decode(pem.find() ? pem.group(1) : "");
        Signature signature = Signature.getInstance(
                switch (certified.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> certified.getAlgorithm();
                });
        signature.initSign(
                KeyFactory.getInstance(certified.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(encoded)));
        byte[] signed = signature.sign();
        signature.initVerify(certified);
        return signature.verify(signed);
    }
}
