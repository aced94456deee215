package io.virtdrift.serve.security;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.jspecify.annotations.Nullable;

/**
 * Checks passwords against bcrypt hashes. One check costs more CPU than many scrapes, so verdicts are remembered, under a
 * salted digest whose look-up time says nothing of the password. One check runs at a time, which bounds what guessing costs
 * the host, and a client that is already known never waits for it.
 */
final class BasicAuth {
    enum Verdict {
        ADMITTED,
        REFUSED,
        BUSY
    }

    private static final int MOST_REMEMBERED = 1000;
    private static final int MOST_WAIT_SECONDS = 5;
    private static final Pattern HEADER = Pattern.compile("(?i)Basic +([a-z0-9+/]{2,2048})={0,2} *");

    private final Map<String, String> users;
    private final byte[] salt = new byte[16];
    private final Semaphore turn = new Semaphore(1, true);
    // Apart, so that wrong guesses cannot push out a right password.
    private final Set<String> admitted = ConcurrentHashMap.newKeySet();
    private final Set<String> refused = ConcurrentHashMap.newKeySet();

    BasicAuth(Map<String, String> users) {
        this.users = users;
        new SecureRandom().nextBytes(salt);
    }

    /** With no users, everyone is admitted. */
    Verdict check(@Nullable String authorization) {
        if (users.isEmpty()) {
            return Verdict.ADMITTED;
        }
        Matcher header = HEADER.matcher(Objects.requireNonNullElse(authorization, ""));
        if (!header.matches() || header.group(1).length() % 4 == 1) {
            return Verdict.REFUSED;
        }
        byte[] credentials = Base64.getDecoder().decode(header.group(1));
        String digest = digest(credentials);
        return remembered(digest).orElseGet(() -> checkInTurn(credentials, digest));
    }

    private Optional<Verdict> remembered(String digest) {
        if (admitted.contains(digest)) {
            return Optional.of(Verdict.ADMITTED);
        }
        return refused.contains(digest) ? Optional.of(Verdict.REFUSED) : Optional.empty();
    }

    private Verdict checkInTurn(byte[] credentials, String digest) {
        try {
            if (!turn.tryAcquire(MOST_WAIT_SECONDS, TimeUnit.SECONDS)) {
                return Verdict.BUSY;
            }
        } catch (InterruptedException ended) {
            Thread.currentThread().interrupt();
            return Verdict.BUSY;
        }
        try {
            return remembered(digest).orElseGet(() -> remember(digest, isRight(credentials)));
        } finally {
            turn.release();
        }
    }

    private Verdict remember(String digest, boolean right) {
        Set<String> verdicts = right ? admitted : refused;
        if (verdicts.size() >= MOST_REMEMBERED) {
            verdicts.clear();
        }
        verdicts.add(digest);
        return right ? Verdict.ADMITTED : Verdict.REFUSED;
    }

    /** An unknown name is checked against another's hash, so that it takes as long as a wrong password. */
    private boolean isRight(byte[] credentials) {
        int colon = new String(credentials, ISO_8859_1).indexOf(':');
        if (colon < 0) {
            return false;
        }
        String hash = users.get(new String(credentials, 0, colon, UTF_8));
        byte[] password = Arrays.copyOfRange(credentials, colon + 1, credentials.length);
        boolean matches = OpenBSDBCrypt.checkPassword(
                hash == null ? users.values().iterator().next() : hash, password);
        return matches && hash != null;
    }

    private String digest(byte[] credentials) {
        try {
            MessageDigest sha = MessageDigest.getInstance("SHA-256");
            sha.update(salt);
            return Base64.getEncoder().encodeToString(sha.digest(credentials));
        } catch (GeneralSecurityException failure) {
            throw new IllegalStateException("every JRE has SHA-256", failure);
        }
    }
}
