package io.virtdrift.bench;

import io.virtdrift.testing.Child;
import io.virtdrift.testing.Http;
import java.util.Locale;

/** Times the built {@code demo} from its launch until {@code /metrics} answers. */
public final class DemoBenchmark {
    private DemoBenchmark() {}

    public static void main(String[] arguments) {
        System.out.printf("| VMs | Seconds to start |%n|---|---|%n");
        for (int vms : new int[] {16, 100, 1000, 4000}) {
            int port = Http.freePort();
            long started = System.nanoTime();
            try (Child demo =
                    Child.start("bin/virtdrift", "demo", "--vms=" + vms, "--web.listen-address=127.0.0.1:" + port)) {
                Http.awaitOk("http://127.0.0.1:" + port + "/metrics", demo);
                System.out.printf(Locale.ROOT, "| %,d | %.1f |%n", vms, (System.nanoTime() - started) / 1e9);
            }
        }
    }
}
