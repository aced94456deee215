package io.virtdrift.source.history;

import io.virtdrift.reading.VmInfo;
import io.virtdrift.support.BadInputException;
import org.jspecify.annotations.Nullable;

/** Follows a VM from host to host, and notices when two hosts run different VMs of one name. */
final class HostFollower {
    /** Both ends of a migration may be seen running for a scrape or two. */
    private static final int MOST_OVERLAPS = 10;

    private static final double SILENT_STEPS = 2.5;

    private final String domain;
    private @Nullable DomainScrape followed;
    private long stepMillis = 60_000;
    private @Nullable DomainScrape rival;
    private int overlaps;

    HostFollower(String domain) {
        this.domain = domain;
    }

    /** Whether this scrape comes from the host that has the VM. Scrapes must come oldest first. */
    boolean follows(DomainScrape scrape) {
        DomainScrape before = followed;
        boolean running = scrape.state() == VmInfo.RUNNING;
        if (before != null && before.target().equals(scrape.target())) {
            stepMillis = Math.min(300_000, scrape.epochMillis() - before.epochMillis());
            overlaps = rival != null && running ? overlaps + 1 : 0;
            if (rival != null && overlaps > MOST_OVERLAPS) {
                throw new BadInputException("VMs named \"" + domain + "\" ran at once on "
                        + scrape.target().instance() + " and " + rival.target().instance()
                        + "; choose one with --instance or prometheus.selector, or give its UUID");
            }
        } else if (before != null) {
            boolean stillThere = before.state() == VmInfo.RUNNING
                    && scrape.epochMillis() - before.epochMillis() < SILENT_STEPS * stepMillis;
            if (!running || stillThere) {
                rival = running && !isSameVm(before, scrape) ? scrape : rival;
                return false;
            }
        }
        if (rival != null
                && (rival.target().equals(scrape.target())
                        || scrape.epochMillis() - rival.epochMillis() > 2 * stepMillis + 120_000)) {
            rival = null;
        }
        followed = scrape;
        return true;
    }

    /** Two exporters may watch one host. */
    private static boolean isSameVm(DomainScrape first, DomainScrape second) {
        return (first.uuid().isEmpty() || second.uuid().isEmpty())
                ? first.target().instance().equals(second.target().instance())
                : first.uuid().equals(second.uuid());
    }
}
