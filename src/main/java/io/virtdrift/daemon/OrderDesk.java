package io.virtdrift.daemon;

import io.virtdrift.control.ControlServer;
import io.virtdrift.control.Order;
import io.virtdrift.engine.Engine;
import io.virtdrift.reading.Moment;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands operators' orders to the sampling loop, which alone may change a model, and words the replies. */
final class OrderDesk implements ControlServer.Handler {
    private static final Logger LOG = LoggerFactory.getLogger(OrderDesk.class);
    private static final int PATIENCE_SECONDS = 5;

    private record Waiting(Order order, String user, BlockingQueue<Order.Reply> reply) {}

    private final Queue<Waiting> waiting = new ConcurrentLinkedQueue<>();

    @Override
    public Order.Reply carryOut(Order order, String user) throws InterruptedException {
        Waiting one = new Waiting(order, user, new ArrayBlockingQueue<>(1));
        waiting.add(one);
        Order.Reply reply = one.reply().poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
        if (reply != null) {
            return reply;
        }
        return waiting.remove(one)
                ? new Order.Reply(
                        false, "the daemon's sampling loop is stalled, so nothing was done; restart virtdrift")
                : one.reply().take();
    }

    /** Carries out one order, if any waits, and then runs the tick. The reply waits for that, so that it tells what follows. */
    Report around(Supplier<Report> tick, Engine engine, Report before, Moment now) {
        Waiting next = waiting.poll();
        if (next == null) {
            return tick.get();
        }
        List<VmReport> meant = meant(next.order().vm(), before);
        if (meant.size() != 1) {
            next.reply().add(new Order.Reply(false, refusal(next.order().vm(), meant, before)));
            return tick.get();
        }
        Identity vm = meant.get(0).identity();
        boolean accept = next.order().action() == Order.Action.ACCEPT;
        if (accept) {
            engine.accept(vm.uuid(), now);
        } else {
            engine.forget(vm.uuid(), now);
        }
        LOG.info(
                accept ? "{} accepted what {} does" : "{} had the model of {} started afresh",
                next.user(),
                EventLog.title(vm));
        Report after = tick.get();
        next.reply()
                .add(new Order.Reply(
                        true,
                        (accept ? "Accepted " : "Forgot the model of ") + vm.describe() + "." + remaining(vm, after)));
        return after;
    }

    /** An order cannot be undone, so no kind of name wins over another. A UUID does, since a tenant could take one for a name. */
    private static List<VmReport> meant(String key, Report report) {
        List<VmReport> byUuid = report.vms().stream()
                .filter(vm -> vm.uuid().toString().equalsIgnoreCase(key))
                .toList();
        return byUuid.isEmpty()
                ? report.vms().stream()
                        .filter(vm -> vm.name().equals(key)
                                || vm.identity().displayName().equals(key))
                        .toList()
                : byUuid;
    }

    private static String refusal(String key, List<VmReport> meant, Report report) {
        if (meant.isEmpty()) {
            return "no VM on this host is called " + key
                    + (report.libvirtUp()
                            ? "; `virtdrift status` lists them"
                            : ", or it is hidden while libvirt is down");
        }
        return meant.size() + " VMs are called " + key + "; give a UUID, such as "
                + meant.stream()
                        .limit(3)
                        .map(vm -> vm.uuid() + " for " + vm.name())
                        .collect(Collectors.joining(", or "));
    }

    private static String remaining(Identity vm, Report report) {
        return report.vms().stream()
                .filter(one -> one.uuid().equals(vm.uuid()))
                .flatMap(one -> one.conditions().stream())
                .filter(condition -> condition.severity().needsALook())
                .map(condition ->
                        " This lasts as long as its cause: " + condition.kind().words() + ", " + condition.text() + ".")
                .collect(Collectors.joining());
    }
}
