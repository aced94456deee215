package io.virtdrift.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.virtdrift.client.PrometheusClient;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.DoubleUnaryOperator;

/** Writes what the agents of a made-up fleet would have exported until now, and starts a Prometheus that holds it. */
public final class PastFleet {
    public static final long GIB = 1L << 30;

    /** The blocks that promtool makes, each of which it reads its whole input for. */
    private static final long BLOCK_SECONDS = Duration.ofHours(54).toSeconds();

    private final List<Host> hosts = new ArrayList<>();
    private final List<String> present = new ArrayList<>();
    private final long pastSeconds;
    private final int scrapeSeconds;

    /** Of 32 CPUs and 256 GiB. */
    public static final class Host {
        final String name;
        final String labels;
        final List<Vm> vms = new ArrayList<>();
        public String obstacle = "";
        public double ownCpus;
        /** Where the {@code libvirt_*} series come from. */
        public int exporterPort = 9177;

        public DoubleUnaryOperator startsByAge = hours -> 0;

        Host(String name, String zone) {
            this.name = name;
            labels = "job=\"kvm\",zone=\"" + zone + "\",instance=\"" + name + ":9177\"";
        }

        /** {@code cpusByAge} takes the hours before now, and gives NaN for when the VM was elsewhere. */
        public Vm vm(String domain, long gib, DoubleUnaryOperator cpusByAge) {
            vms.add(new Vm(domain, gib, cpusByAge));
            return vms.get(vms.size() - 1);
        }
    }

    /** Of 16 vCPUs. Those of one name are one VM. */
    public static final class Vm {
        final String domain;
        final long gib;
        final DoubleUnaryOperator cpusByAge;
        public final UUID uuid;
        public String novaName = "";
        double cpuSeconds;

        Vm(String domain, long gib, DoubleUnaryOperator cpusByAge) {
            this.domain = domain;
            this.gib = gib;
            this.cpusByAge = cpusByAge;
            uuid = UUID.nameUUIDFromBytes(domain.getBytes(UTF_8));
        }
    }

    public PastFleet(Duration past, Duration scrapeInterval) {
        pastSeconds = past.toSeconds();
        scrapeSeconds = (int) scrapeInterval.toSeconds();
    }

    public Host host(String name, String zone) {
        hosts.add(new Host(name, zone));
        return hosts.get(hosts.size() - 1);
    }

    /** One more series of that host's agent, as it is now. */
    public void export(Host host, String metric, String labels, double value) {
        present.add(metric + "{" + host.labels + "," + labels + "} " + value);
    }

    /** {@code lead} is how long the writing takes, so that the last samples are fresh when it is done. */
    public PrometheusServer serve(Path dir, Duration lead) throws IOException {
        long end = Instant.now().plus(lead).getEpochSecond();
        Path text = Files.createDirectories(dir).resolve("past.txt");
        Map<Host, Double> starts = new HashMap<>();
        for (long time = end - pastSeconds; time <= end; ) {
            try (Writer out = Files.newBufferedWriter(text)) {
                boolean first = true;
                for (long block = time / BLOCK_SECONDS;
                        time <= end && time / BLOCK_SECONDS == block;
                        time += scrapeSeconds) {
                    for (Host host : hosts) {
                        starts.merge(
                                host,
                                host.startsByAge.applyAsDouble((end - time) / 3600.0) * scrapeSeconds / 60,
                                Double::sum);
                        scrape(host, time, end - time, first, starts.get(host), out);
                    }
                    for (String line : time == end ? present : List.<String>of()) {
                        out.write(line + " " + end + "\n");
                    }
                    first = false;
                }
                out.write("# EOF\n");
            }
            Backfill.load(text, dir);
        }
        Files.delete(text);
        await().atMost(lead.plusSeconds(5)).until(() -> Instant.now().getEpochSecond() >= end);
        return PrometheusServer.start(dir, "{}");
    }

    /** Series whose past is never read are written only now, and identities once in each block. */
    private void scrape(Host host, long time, long ageSeconds, boolean firstOfBlock, double starts, Writer out)
            throws IOException {
        String stamp = " " + time + "\n";
        boolean now = ageSeconds == 0;
        double wanted = host.ownCpus;
        long promised = 0;
        for (Vm vm : host.vms) {
            double cpus = vm.cpusByAge.applyAsDouble(ageSeconds / 3600.0);
            if (cpus >= 0) {
                String labels = "{" + host.labels.replace(":9177", ":" + host.exporterPort) + ",domain="
                        + PrometheusClient.quoted(vm.domain);
                wanted += cpus;
                promised += vm.gib * GIB;
                vm.cpuSeconds += cpus * scrapeSeconds;
                out.write("libvirt_domain_info_cpu_time_seconds_total" + labels + "} "
                        + Math.round(vm.cpuSeconds * 100) / 100.0 + stamp);
                if (now || firstOfBlock) {
                    out.write("libvirt_domain_openstack_info" + labels + ",instance_id=\"" + vm.uuid
                            + "\",instance_name=" + PrometheusClient.quoted(vm.novaName)
                            + (vm.novaName.isEmpty() ? "" : ",project_id=\"p\",project_name=\"shop\"") + "} 1" + stamp);
                }
                if (now) {
                    out.write("libvirt_domain_info_state" + labels + "} 1" + stamp + "libvirt_domain_info_virtual_cpus"
                            + labels + "} 16" + stamp + "libvirt_domain_info_maximum_memory_bytes" + labels + "} "
                            + vm.gib * GIB + stamp);
                }
            }
        }
        String own = "{" + host.labels;
        String pages = own + ",page_size=\"ordinary\"} ";
        List<String> lines = new ArrayList<>(List.of(
                "host_cpu_usage_ratio" + own + "} " + Math.min(1, wanted / 32), "hint_host_weight_ratio" + own + "} 1",
                "host_memory_promised_bytes" + pages + promised, "vm_starts_total" + own + "} " + starts));
        if (now) {
            lines.addAll(List.of(
                    "build_info" + own + ",hostname=\"" + host.name + ".example\"} 1",
                    "last_tick_timestamp_seconds" + own + "} " + time,
                    "host_cpus" + own + "} 32",
                    "hint_host_available" + own + (host.obstacle.isEmpty() ? "} 1" : "} 0"),
                    "host_memory_size_bytes" + pages + 256 * GIB,
                    "host_memory_free_bytes" + pages + (256 * GIB - promised / 2)));
        }
        if (now && !host.obstacle.isEmpty()) {
            lines.add("hint_host_obstacle_info" + own + ",reason=\"" + host.obstacle + "\"} 1");
        }
        for (String line : lines) {
            out.write("virtdrift_" + line + stamp);
        }
    }
}
