package io.virtdrift.source.demo;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One VM's place in the demo.
 *
 * @param hostCpus where its vCPUs are pinned
 */
record Part(String name, String project, Role role, Set<Integer> hostCpus, Fate fate) {
    /** What has become of it by the time of the launch. */
    enum Fate {
        RUNNING,
        /** Runs under a CPU quota that it often reaches. */
        CAPPED,
        PAUSED,
        SHUT_OFF,
        MIGRATING,
        /** Its QEMU no longer answers. */
        HUNG,
        /** Is replaced by a new VM before its warm-up is over. */
        SHORT_LIVED
    }

    /** The named VMs. Those that a short list should not lack come first. */
    static final List<Part> CAST = List.of(
            running("db-1", "shop", Role.DATABASE, 4, 8),
            running("lb-1", "shop", Role.BALANCER, 2, 2),
            running("web-1", "shop", Role.WEB, 20, 4),
            running("build-1", "ci", Role.WORKER, 20, 4),
            running("cache-1", "shop", Role.CACHE, 28, 2),
            new Part("ci-job", "ci", Role.WORKER, cpus(32, 4), Fate.SHORT_LIVED),
            new Part("staging-web", "staging", Role.WEB, cpus(36, 4), Fate.PAUSED),
            new Part("search-1", "shop", Role.WORKER, cpus(36, 4), Fate.MIGRATING),
            new Part("legacy-erp", "", Role.QUIET, cpus(1, 1), Fate.HUNG),
            new Part("old-wiki", "", Role.QUIET, cpus(1, 1), Fate.SHUT_OFF),
            new Part("etl-1", "analytics", Role.WORKER, cpus(32, 4), Fate.CAPPED),
            running("web-2", "shop", Role.WEB, 24, 4),
            running("build-2", "ci", Role.WORKER, 24, 4),
            running("db-2", "shop", Role.DATABASE, 12, 8),
            running("cache-2", "shop", Role.CACHE, 30, 2),
            running("dns-1", "infra", Role.QUIET, 1, 1));

    static final int HOST_CPUS = 48;

    /** One of the VMs that fill a larger host, and to which nothing happens. */
    static Part extra(int number) {
        List<Role> roles = List.of(Role.WEB, Role.QUIET, Role.WORKER, Role.CACHE, Role.QUIET);
        Role role = roles.get(number % roles.size());
        return running(
                "%s-%04d".formatted(role.name().toLowerCase(Locale.ROOT), number),
                "tenant-" + (number % 12 + 1),
                role,
                40,
                8);
    }

    private static Part running(String name, String project, Role role, int firstCpu, int cpus) {
        return new Part(name, project, role, cpus(firstCpu, cpus), Fate.RUNNING);
    }

    private static Set<Integer> cpus(int first, int count) {
        return IntStream.range(first, first + count).boxed().collect(Collectors.toUnmodifiableSet());
    }
}
