package io.virtdrift.cli.fleet;

import io.virtdrift.advice.fleet.Move;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.client.Series;
import io.virtdrift.support.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the shell line for a move. Nothing here runs it. */
public final class MoveCommands {
    public static final String HOST = "HOST";
    private static final Pattern PLAIN = Pattern.compile("[\\w.+:/=@-]+");

    private final String uriPattern;
    private final Set<List<String>> withLocalDisks = new HashSet<>();

    /** {@link #HOST} stands for a host's name in {@code uriPattern}. It asks Prometheus where these VMs' disks are. */
    public MoveCommands(String uriPattern, PrometheusClient client, SurveyedFleet fleet, List<Move> moves)
            throws QueryException {
        this.uriPattern = uriPattern;
        for (Targets hosts : new Targets(moves.stream()
                        .map(move -> fleet.agentOf(move.from().host()))
                        .distinct()
                        .toList())
                .inBatchesOf(50)) {
            for (Series vm : client.query("group by (instance, domain) (virtdrift_disk_backend_info{" + client.scope()
                    + hosts.matcher() + ",kind=~\"local|lvm\"})")) {
                withLocalDisks.add(List.of(vm.label("instance"), vm.label("domain")));
            }
        }
    }

    boolean copiesDisks(RunningVm vm) {
        return withLocalDisks.contains(
                List.of(vm.agent().instance(), vm.definition().name()));
    }

    /** Nova must move its own VMs, or it would lose track of them. */
    String line(RunningVm vm, Agent target) {
        Stream<String> words = vm.isNovas()
                ? Stream.of(
                        "openstack",
                        "--os-compute-api-version=2.30",
                        "server",
                        "migrate",
                        "--live-migration",
                        "--host=" + (target.hostName().isEmpty() ? target.host().name() : target.hostName()),
                        "--wait",
                        vm.uuid())
                : Stream.of(
                        "virsh",
                        "--connect=" + uri(vm.agent()),
                        "migrate",
                        "--live",
                        "--persistent",
                        "--undefinesource",
                        copiesDisks(vm) ? "--copy-storage-all" : "",
                        "--domain=" + (vm.uuid().isEmpty() ? vm.definition().name() : vm.uuid()),
                        "--desturi=" + uri(target));
        return words.filter(word -> !word.isEmpty()).map(MoveCommands::quoted).collect(Collectors.joining(" "));
    }

    private String uri(Agent agent) {
        return uriPattern.replace(HOST, agent.host().name());
    }

    private static String quoted(String word) {
        return PLAIN.matcher(word).matches() ? word : "'" + Text.printable(word).replace("'", "'\\''") + "'";
    }
}
