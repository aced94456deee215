package io.virtdrift.cli.fleet;

import io.virtdrift.advice.fleet.Drain;
import io.virtdrift.advice.fleet.Move;
import io.virtdrift.advice.fleet.Outlook;
import io.virtdrift.advice.fleet.Rebalancer;
import io.virtdrift.cli.terminal.Size;
import io.virtdrift.sample.Unit;
import io.virtdrift.support.Text;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What {@code rebalance} prints, in words that both people and scripts get. */
public record MoveAdvice(String summary, List<Step> moves, List<Staying> staying, List<String> notes) {
    private static final int MOST_NAMED_HOSTS = 5;

    public record Step(
            String name,
            String uuid,
            String novaName,
            String from,
            String to,
            String reason,
            String gain,
            String command,
            Outlook fromBefore,
            Outlook fromAfter,
            Outlook toBefore,
            Outlook toAfter) {}

    public record Staying(String name, String uuid, String novaName, String reason) {}

    public static MoveAdvice of(Rebalancer.Plan plan, SurveyedFleet fleet, MoveCommands commands) {
        OutlookWords words = new OutlookWords(fleet.known());
        List<String> notes = new ArrayList<>();
        if (plan.cutShort()) {
            notes.add("More moves are worth making. Make these and ask again, or raise --max-moves.");
        } else {
            plan.strained().entrySet().stream()
                    .limit(MOST_NAMED_HOSTS)
                    .forEach(host -> notes.add(words.stillStrained(host.getKey(), host.getValue())));
            if (plan.strained().size() > MOST_NAMED_HOSTS) {
                notes.add("The same holds for " + Text.counted(plan.strained().size() - MOST_NAMED_HOSTS, "more host")
                        + ".");
            }
        }
        notes.addAll(caveats(plan.moves(), fleet, commands));
        int count = plan.moves().size();
        return new MoveAdvice(
                (count == 0
                                ? "Nothing is worth moving"
                                : count + (count == 1 ? " move is" : " moves are") + " worth making")
                        + " among " + Text.counted(fleet.vms().size(), "VM") + " on "
                        + Text.counted(fleet.agents().size(), "host") + ".",
                plan.moves().stream()
                        .map(move -> step(
                                move,
                                words.strain(move.from()),
                                words.relief(move.from()) + " " + words.burden(move.to()),
                                fleet,
                                commands))
                        .toList(),
                List.of(),
                notes);
    }

    public static MoveAdvice of(String host, Drain drain, SurveyedFleet fleet, MoveCommands commands) {
        OutlookWords words = new OutlookWords(fleet.known());
        List<String> notes = new ArrayList<>();
        if (!fleet.agentOf(host).drained()) {
            notes.add("Set host.drained = true on " + host + " and reload virtdrift, or new VMs will be sent there.");
        }
        notes.addAll(caveats(drain.moves(), fleet, commands));
        int all = drain.moves().size() + drain.staying().size();
        List<Staying> staying = new ArrayList<>();
        drain.staying().forEach((stays, reason) -> {
            RunningVm vm = fleet.vmOf(stays);
            staying.add(new Staying(
                    vm.definition().name(),
                    vm.uuid(),
                    vm.definition().nova().instanceName(),
                    reason + " (" + vm.size().vcpus() + " vCPUs, "
                            + Size.format(vm.size().memory().bytes()) + ")"));
        });
        return new MoveAdvice(
                all == 0
                        ? host + " runs no VM."
                        : staying.isEmpty()
                                ? "These moves empty " + host + " of its running VMs."
                                : host + " cannot be emptied: " + staying.size() + " of its " + all
                                        + " running VMs must stay.",
                drain.moves().stream()
                        .map(move -> step(move, host + " is to be emptied.", words.burden(move.to()), fleet, commands))
                        .toList(),
                staying,
                notes);
    }

    public void print(PrintWriter out) {
        List<String> lines = new ArrayList<>(List.of(summary));
        for (int place = 0; place < moves.size(); place++) {
            Step move = moves.get(place);
            lines.addAll(List.of(
                    "",
                    (place + 1) + ". Move " + called(move.name(), move.novaName()) + " from " + move.from() + " to "
                            + move.to() + ".",
                    "   Why: " + move.reason(),
                    "   Effect: " + move.gain(),
                    "   " + move.command()));
        }
        Stream.of(
                        staying.stream()
                                .map(vm -> called(vm.name(), vm.novaName()) + " stays: " + vm.reason() + ".")
                                .toList(),
                        notes)
                .filter(block -> !block.isEmpty())
                .forEach(block -> {
                    lines.add("");
                    lines.addAll(block);
                });
        lines.forEach(line -> out.println(Text.printable(line)));
    }

    private static String called(String name, String novaName) {
        return novaName.isEmpty() ? name : novaName + " (" + name + ")";
    }

    private static Step step(Move move, String reason, String gain, SurveyedFleet fleet, MoveCommands commands) {
        RunningVm vm = fleet.vmOf(move.vm());
        return new Step(
                vm.definition().name(),
                vm.uuid(),
                vm.definition().nova().instanceName(),
                move.from().host(),
                move.to().host(),
                reason,
                gain + (commands.copiesDisks(vm) ? " Its disks are local, and must be copied." : ""),
                commands.line(vm, fleet.agentOf(move.to().host())),
                move.from().before(),
                move.from().after(),
                move.to().before(),
                move.to().after());
    }

    private static List<String> caveats(List<Move> moves, SurveyedFleet fleet, MoveCommands commands) {
        List<RunningVm> vms = moves.stream().map(move -> fleet.vmOf(move.vm())).toList();
        List<String> notes = new ArrayList<>();
        if (fleet.known().toDays() < 6) {
            notes.add((fleet.known().isZero()
                            ? "Prometheus has under 15 minutes of these VMs, so their load now"
                            : "Prometheus has only "
                                    + Unit.SECONDS.format((double) fleet.known().toSeconds()) + " of these VMs, which")
                    + " is taken to stand for the week.");
        }
        if (!vms.isEmpty()) {
            notes.add(
                    "Nothing was moved. This cannot know whether a target has the VM's CPU model, pinned CPUs, networks and storage"
                            + (vms.stream().anyMatch(commands::copiesDisks) ? ", or room for its disks." : "."));
        }
        if (vms.stream().anyMatch(RunningVm::isNovas)) {
            notes.add(
                    "Nor can it know Nova's server groups, aggregates and zones. Nova checks those, and may refuse a move.");
        }
        return notes;
    }
}
