package io.virtdrift.serve;

import static io.virtdrift.testing.Reports.vm;
import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.report.Departure;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Report;
import io.virtdrift.testing.Browser;
import io.virtdrift.testing.Reports;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Where the status page's addresses lead, in a real Chromium. */
final class StatusPageLinksIT {
    private static final String HTML = "<b>bold</b>";
    private static final String HEADING = "#detail h2";

    private final Browser browser = Browser.start();
    private final Served served = Served.plain(Reports.of());

    @AfterEach
    void stop() {
        browser.close();
        served.close();
    }

    @Test
    void eachLinkLeadsToWhatWasMeantOrSaysWhatBecameOfIt() {
        Identity old = new Identity(new UUID(1, 1), "web", "web");
        Consumer<Reports.Vm> twin = vm -> vm.nova = new VmDefinition.Nova("twin", "", "", "", "", "");
        Report report = Reports.withEpisodes(
                Reports.of(
                        vm("web"),
                        vm("Windows 10, test 100%")
                                .with(vm -> vm.info = new VmInfo(VmInfo.RUNNING, 1, 1, 16 << 20, 16 << 20, 1)),
                        vm("a").with(twin),
                        vm("b").with(twin)),
                List.of(),
                new Departure(old, Reports.NOW.epochMillis(), false),
                new Departure(Reports.identity("nomad"), Reports.NOW.epochMillis(), true));
        served.publish(report);
        Map.of(
                        "web",
                        "Another VM had the name \"web\" before this one",
                        old.uuid().toString(),
                        "Another VM has its name now",
                        "nomad",
                        "nomad migrated to another host at",
                        "wep",
                        "no VM called \"wep\", and no record of one. These are similar:web",
                        "twin",
                        "2 VMs here are called \"twin\"",
                        "Windows 10, test 100%",
                        "16 MiB",
                        "Windows%2010%2C%20test%20100%25",
                        "16 MiB",
                        vm("b").uuid().toString().toUpperCase(Locale.ROOT),
                        "twinb")
                .forEach((fragment, text) -> {
                    browser.open(served.url("/#" + fragment));
                    browser.awaitText("#detail", text);
                });
        open("/", "web");
        assertThat(browser.driver().getCurrentUrl()).endsWith("#" + vm("web").uuid());

        served.publish(Reports.withHost(report, false, report.host()));
        browser.open(served.url("/#wep"));
        browser.awaitText("#detail", "libvirt is down, so it is not known");
    }

    @Test
    void theTimelineHasTheEpisodesOfVmsThatAreGoneAndEachOpensItsChartAndSuspects() {
        long now = Reports.NOW.epochMillis();
        served.publish(Reports.withEpisodes(
                Reports.of(vm("app")),
                List.of(
                        Reports.episode(
                                Reports.identity(HTML),
                                now - 7_200_000,
                                now - 6_000_000,
                                Episode.Outcome.RECOVERED,
                                Reports.SLOW_DISK),
                        Reports.episode(
                                Reports.identity("app"),
                                now - 300_000_000,
                                now - 299_000_000,
                                Episode.Outcome.ACCEPTED,
                                Reports.SLOW_DISK))));
        open("/#episodes", "Episodes on this host");
        assertThat(browser.texts(".timeline > a")).containsExactly(HTML);
        browser.find("a[href='#episodes/7d']").click();
        browser.awaitText(".timeline", "app");

        browser.find(".lane a").click();

        browser.awaitText(HEADING, "An episode of " + HTML);
        assertThat(browser.texts("#detail").get(0))
                .contains("for 20 min; recovered", "Who may have taken its CPU", "hog");
        assertThat(browser.shows(".chart .u-over")).isTrue();
        browser.find("#detail h2 a").click();
        browser.awaitText("#detail", "is no longer on this host");
        assertThat(browser.complaints()).isEmpty();
    }

    private void open(String path, String heading) {
        browser.open(served.url(path));
        browser.awaitText(HEADING, heading);
    }
}
