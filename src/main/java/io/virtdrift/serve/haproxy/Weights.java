package io.virtdrift.serve.haproxy;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the agent-check gets a VM's weight from. It is called from one thread, and must not wait. */
public interface Weights {
    /** Those of the VMs that go by that name, each from 0 to 1; null while they cannot be known. */
    @Nullable
    List<Double> of(String name);

    /** Libvirt's name, the UUID, Nova's name, and {@code project/name}. Some may be empty. */
    static List<String> names(String domain, String uuid, String novaName, String project) {
        return Stream.of(
                        domain,
                        uuid,
                        uuid.toUpperCase(Locale.ROOT),
                        novaName,
                        novaName.isEmpty() ? "" : project + "/" + novaName)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }
}
