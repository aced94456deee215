package io.virtdrift.serve.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.testing.Certificates;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BasicAuthTest {
    private final AtomicInteger checks = new AtomicInteger();

    /** Each bcrypt check looks its user up once. */
    private final BasicAuth auth = new BasicAuth(new HashMap<>(Map.of("ops", Certificates.bcrypt("secret"))) {
        @Override
        public String get(Object user) {
            checks.incrementAndGet();
            return super.get(user);
        }
    });

    @Test
    void eachPasswordIsHashedOnceWhetherRightOrWrong() {
        for (int scrape = 0; scrape < 3; scrape++) {
            assertThat(check("ops:secret")).isEqualTo(BasicAuth.Verdict.ADMITTED);
            assertThat(check("ops:wrong")).isEqualTo(BasicAuth.Verdict.REFUSED);
        }

        assertThat(checks).hasValue(2);
    }

    @Test
    void wrongGuessesDoNotPushOutARightPassword() {
        check("ops:secret");
        IntStream.range(0, 3000).forEach(guess -> check("no colon " + guess));

        assertThat(check("ops:secret")).isEqualTo(BasicAuth.Verdict.ADMITTED);
        assertThat(checks).hasValue(1);
    }

    private BasicAuth.Verdict check(String credentials) {
        return auth.check("basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
    }
}
